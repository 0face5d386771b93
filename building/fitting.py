"""Stores an uploaded sheet, and lays it on its floor."""

import secrets
from dataclasses import asdict, replace

import shapely
from django.core.files.base import ContentFile
from PIL import Image

from building.geometry import polygon_of
from building.models import Floor, FloorPicture, Link
from building.pinning import pin_places
from building.plan import Point
from building.revisions import batched_changes
from building.sheets.sheet import Fit, Sheet, png_of


def store_sheet(floor: Floor, sheet: Sheet) -> None:
    """Visitors keep seeing the floor's former picture until the new sheet is fitted."""
    picture = FloorPicture.objects.filter(floor=floor).first() or FloorPicture(floor=floor)
    if (picture.width, picture.height) != (sheet.width, sheet.height):
        picture.fit = None
    picture.width, picture.height = sheet.width, sheet.height
    picture.labels = [list(label) for label in sheet.labels]
    picture.sheet.save(_new_name(), ContentFile(sheet.png))


def suggested_fit(picture: FloorPicture) -> dict[str, float] | None:
    """Its own, or else that of a floor whose sheet has the same size."""
    alike = FloorPicture.objects.filter(
        floor__site_id=picture.floor.site_id,
        floor__building=picture.floor.building,
        width=picture.width,
        height=picture.height,
        fit__isnull=False,
    )
    return picture.fit or alike.order_by("-pk").values_list("fit", flat=True).first()


def apply_fit(picture: FloorPicture, fit: Fit) -> int:
    """What was traced follows the picture. Returns how many places were pinned."""
    with batched_changes():
        if picture.fit:
            old = Fit(**picture.fit)
            fit = replace(fit, east=old.east, north=old.north)
            if (old.degrees, old.metres_per_pixel) != (fit.degrees, fit.metres_per_pixel):
                _carry_over(picture.floor, old, fit)
        else:
            fit = _centred(fit, picture.floor)
        with Image.open(picture.sheet.path) as sheet:
            png = png_of(fit.cut(sheet))
        picture.fit, picture.bounds = asdict(fit), fit.bounds
        picture.cropped.save(_new_name(), ContentFile(png))
        return pin_places(picture.floor.site_id, floor_id=picture.floor_id)


def _new_name() -> str:
    return f"{secrets.token_hex(8)}.png"


def _centred(fit: Fit, floor: Floor) -> Fit:
    """Under the spaces that the floor has already, if it has any."""
    areas = [polygon_of(space.rings) for space in floor.spaces.all()]
    if not areas:
        return fit
    drawn, shown = (
        shapely.box(*shapely.total_bounds(areas)).centroid,
        shapely.box(*fit.bounds).centroid,
    )
    return replace(fit, east=drawn.x - shown.x, north=drawn.y - shown.y)


def _carry_over(floor: Floor, old: Fit, new: Fit) -> None:
    def moved(point: Point) -> Point:
        x, y = new.to_floor(old.to_sheet(point))
        return round(x, 3), round(y, 3)

    turn = new.degrees - old.degrees
    for space in floor.spaces.all():
        space.rings = [list(map(moved, ring)) for ring in space.rings]
        space.save()
    for wall in floor.walls.all():
        wall.points = list(map(moved, wall.points))
        wall.save()
    for rows in (floor.doors, floor.landings, floor.places, floor.kiosks):
        for row in rows.filter(x__isnull=False):
            row.x, row.y = moved((row.x or 0.0, row.y or 0.0))
            for bearing in ("facing", "one_way"):
                if getattr(row, bearing, None) is not None:
                    setattr(row, bearing, (getattr(row, bearing) + turn) % 360)
            row.save()
    for link in Link.objects.filter(from_floor=floor):
        link.from_x, link.from_y = moved((link.from_x, link.from_y))
        link.save()
    for link in Link.objects.filter(to_floor=floor):
        link.to_x, link.to_y = moved((link.to_x, link.to_y))
        link.save()
