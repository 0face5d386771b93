"""A site's floors as the map draws them. Metres, with x east and y north."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from building import plan
from building.derived import Derived
from building.geometry import middle_of, rounded
from building.navigation import atlas_for
from building.pictures import MapPicture, site_pictures
from building.plan import Point, Ring, SpaceKind
from building.revisions import current_revisions
from building.routing.atlas import Atlas
from building.routing.mesh import FloorMesh


@dataclass(frozen=True)
class MapSpace:
    id: int
    kind: str
    rings: tuple[Ring, ...]


@dataclass(frozen=True)
class MapDoor:
    """`angle` is that of its wall, in degrees anticlockwise from east."""

    point: Point
    angle: float
    width: float


@dataclass(frozen=True)
class MapPlace:
    id: int
    name: str
    number: str
    category: str
    space_id: int | None
    point: Point


@dataclass(frozen=True)
class MapFloor:
    """`spaces` are in the order in which to paint them."""

    id: int
    label: str
    building: str
    level: float
    spaces: tuple[MapSpace, ...]
    doors: tuple[MapDoor, ...]
    places: tuple[MapPlace, ...]
    walls: tuple[Ring, ...]
    picture: MapPicture | None = None


@dataclass(frozen=True)
class SiteMap:
    floors: tuple[MapFloor, ...]


def site_map(site_id: int) -> SiteMap:
    """The floors that have a plan, with their listed places."""
    return _maps.get(site_id, current_revisions(site_id).plan)


def draw(atlas: Atlas, pictures: Mapping[int, MapPicture] | None = None) -> SiteMap:
    places = defaultdict(list)
    for place in atlas.plan.places:
        if place.listed:
            places[place.floor_id].append(place)
    pictures = pictures or {}
    meshes = atlas.chart().network.meshes
    floors = {floor.storey.id: floor for floor in atlas.plan.floors}
    return SiteMap(
        tuple(
            _floor(floor, meshes[pk], places[pk], pictures.get(pk))
            for pk, floor in floors.items()
            if floor.spaces
        )
    )


def _floor(
    floor: plan.FloorPlan, mesh: FloorMesh, places: list[plan.Place], picture: MapPicture | None
) -> MapFloor:
    areas = mesh.layout.areas
    spaces = sorted(
        floor.spaces, key=lambda s: (s.kind == SpaceKind.VOID, s.walled, -areas[s.id].area)
    )
    return MapFloor(
        id=floor.storey.id,
        label=floor.storey.label,
        building=floor.storey.building,
        level=floor.storey.level,
        spaces=tuple(MapSpace(s.id, s.kind.value, _rounded_all(s.rings)) for s in spaces),
        doors=tuple(
            MapDoor(rounded(way.point), round(way.angle, 1), way.door.width)
            for way in mesh.doorways
            if way.door and way.sides
        ),
        places=tuple(filter(None, (_place(p, areas.get(p.space_id or 0)) for p in places))),
        walls=_rounded_all(floor.walls),
        picture=picture,
    )


def _place(place: plan.Place, area: BaseGeometry | None) -> MapPlace | None:
    point = place.pin or (middle_of(area) if area else None)
    if point is None:
        return None
    return MapPlace(
        place.id, place.name, place.number, place.category, place.space_id, rounded(point)
    )


def _rounded_all(rings: tuple[Ring, ...]) -> tuple[Ring, ...]:
    return tuple(tuple(map(rounded, ring)) for ring in rings)


_maps = Derived(lambda site_id: draw(atlas_for(site_id), site_pictures(site_id)))
