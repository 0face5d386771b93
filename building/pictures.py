"""The cropped pictures of floors, which are all that visitors see of an uploaded plan."""

from dataclasses import dataclass
from pathlib import Path

from building.models import FloorPicture


@dataclass(frozen=True)
class MapPicture:
    """`id` changes with the picture. `bounds` are west, south, east and north, in metres."""

    id: str
    bounds: tuple[float, ...]


def picture_file(floor_id: int) -> Path | None:
    """A PNG, or None where the floor has no plan that is cropped and scaled."""
    picture = FloorPicture.objects.filter(floor_id=floor_id).exclude(cropped="").first()
    return Path(picture.cropped.path) if picture else None


def site_pictures(site_id: int) -> dict[int, MapPicture]:
    """By floor id."""
    rows = FloorPicture.objects.filter(floor__site_id=site_id).exclude(cropped="")
    return {
        floor_id: MapPicture(Path(name).stem, tuple(bounds or ()))
        for floor_id, name, bounds in rows.values_list("floor_id", "cropped", "bounds")
    }
