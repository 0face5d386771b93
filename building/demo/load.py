"""Writes the sample building to the database."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from building.demo import institute
from building.geometry import middle_of, polygon_of
from building.models import Connector, Floor, Kiosk, Place, Site, Space
from building.plan import Ring, SpaceKind
from building.revisions import batched_changes

KIOSK_SLUG = "lobby"


class DemoError(Exception):
    """The demo would take a name that staff already use."""


def load_demo() -> Site:
    """The demo site. One that exists already is left as it is."""
    with batched_changes():
        if site := Site.objects.filter(is_demo=True).first():
            return site
        _check_names_are_free()
        site = Site.objects.create(name=institute.NAME, is_demo=True)
        floors = [_add_floor(site, label) for label in institute.TENANTS]
        _add_lobby(site, floors[0])
        _add_shafts(site, floors)
        _add_life(site)
        return site


def _check_names_are_free() -> None:
    if Site.objects.filter(name=institute.NAME).exists():
        raise DemoError(f"The demo needs the name “{institute.NAME}”, which a site already has.")
    if Kiosk.objects.filter(slug=KIOSK_SLUG).exists():
        raise DemoError(f"The demo needs the slug “{KIOSK_SLUG}”, which a kiosk already has.")


def _add_floor(site: Site, label: str) -> Floor:
    floor = site.floors.create(label=label)
    _add_open(floor, "Main corridor", institute.CORRIDOR)
    if floor.level > 1:
        _add_open(floor, "Gallery", institute.GALLERY)
        _add_open(floor, "Atrium", institute.ATRIUM, SpaceKind.VOID)
    for tenant in institute.TENANTS[label]:
        name = f"{tenant.number} {tenant.name}".strip()
        site.places.create(
            space=_add_walled(floor, name, tenant.shell, restricted=tenant.restricted),
            name=tenant.name,
            number=tenant.number,
            category=tenant.category,
            aliases=tenant.aliases,
            description=tenant.description,
        )
    return floor


def _add_lobby(site: Site, floor: Floor) -> None:
    hall = _add_open(floor, "Lobby", institute.HALL)
    site.places.create(name="Lobby", category="Lobby", space=hall)
    x, y = institute.RECEPTION
    site.places.create(name="Reception", category="Reception", floor=floor, x=x, y=y)
    x, y = institute.ENTRANCE
    floor.doors.create(name="Main entrance", x=x, y=y, width=2.4)
    site.places.create(name="Main Entrance", category="Entrance", floor=floor, x=x, y=y + 1)
    x, y = institute.KIOSK
    site.kiosks.create(name="Lobby", slug=KIOSK_SLUG, floor=floor, x=x, y=y, facing=0)


def _add_shafts(site: Site, floors: list[Floor]) -> None:
    for name, shell in institute.SHAFTS.items():
        connector = Connector.objects.create(site=site, kind=shell.kind, name=name)
        x, y = middle_of(polygon_of([shell.outline]))
        spaces = [_add_walled(floor, name, shell) for floor in floors]
        for floor in floors:
            connector.landings.create(floor=floor, x=x, y=y)
        site.places.create(name=name.title(), category=shell.kind.capitalize(), space=spaces[0])


def _add_life(site: Site) -> None:
    rooms: dict[str, Place] = {place.number: place for place in site.places.all()}
    for name, title, number in institute.PEOPLE:
        site.people.create(name=name, title=title, place=rooms[number])
    for number, periods in institute.HOURS.items():
        for weekdays, opens, closes in periods:
            for weekday in weekdays:
                rooms[number].hours.create(weekday=weekday, opens=opens, closes=closes)
    today = timezone.localdate(timezone=site.zone)
    for name, number, days, hour, hours in institute.EVENTS:
        starts = datetime.combine(today + timedelta(days=days), time(hour), site.zone)
        ends = starts + timedelta(hours=hours)
        site.events.create(name=name, place=rooms[number], starts=starts, ends=ends)


def _add_open(
    floor: Floor, name: str, outline: Ring, kind: SpaceKind = SpaceKind.CORRIDOR
) -> Space:
    return floor.spaces.create(name=name, kind=kind, rings=[outline], walled=False)


def _add_walled(
    floor: Floor, name: str, shell: institute.Shell, *, restricted: bool = False
) -> Space:
    x, y = shell.door
    floor.doors.create(name=f"Door of {name}", x=x, y=y, width=1.2)
    return floor.spaces.create(
        name=name, kind=shell.kind, rings=[shell.outline], restricted=restricted
    )
