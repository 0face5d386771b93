"""The Alder Institute: an invented building of two wings round a courtyard, in metres.

west wing              east wing
┌──┬─┬──┐              ┌──┬─┬──┐
│  │ │  │  courtyard   │  │ │  │
│  │ ├──┴───┬──────┬───┴──┤ │  │
│  │ └──────┴ hall ┴──────┘ │  │
└──┴────────┐      ┌────────┴──┘
            ╰──────╯ entrance
"""

import math
from dataclasses import dataclass

from building.plan import Point, Ring, SpaceKind

NAME = "Alder Institute"
KIOSK: Point = (28.0, 1.0)
ENTRANCE: Point = (28.0, -4.0)


@dataclass(frozen=True)
class Shell:
    """A room's outline and door, which are the same on every floor that has it."""

    outline: Ring
    door: Point
    kind: SpaceKind = SpaceKind.ROOM


@dataclass(frozen=True)
class Tenant:
    shell: Shell
    number: str
    name: str
    category: str
    aliases: str = ""
    description: str = ""
    restricted: bool = False


def box(west: float, south: float, east: float, north: float) -> Ring:
    return (west, south), (east, south), (east, north), (west, north)


def bow(west: float, east: float, y: float, depth: float) -> Ring:
    """Half an ellipse from west to east, bulging south."""
    middle, radius = (west + east) / 2, (east - west) / 2
    angles = (math.pi * step / 16 for step in range(17))
    return tuple(
        (round(middle - radius * math.cos(angle), 2), round(y - depth * math.sin(angle), 2))
        for angle in angles
    )


CORRIDOR: Ring = (
    (7, 8), (49, 8), (49, 30), (46, 30), (46, 11), (10, 11), (10, 30), (7, 30),
)  # fmt: skip
HALL: Ring = (*bow(20, 36, 0, 4), (36, 8), (20, 8))
GALLERY: Ring = box(20, 5, 36, 8)
ATRIUM: Ring = (*bow(20, 36, 0, 4), (36, 5), (20, 5))

SOUTH_WEST = Shell(((0, 0), (13, 0), (13, 8), (7, 8), (7, 11), (0, 11)), (10.5, 8))
SOUTH_INNER_WEST = Shell(box(13, 0, 20, 8), (16.5, 8))
SOUTH_INNER_EAST = Shell(box(36, 0, 43, 8), (39.5, 8))
SOUTH_EAST = Shell(((43, 0), (56, 0), (56, 11), (49, 11), (49, 8), (43, 8)), (45.5, 8))
CAFE = Shell(
    ((36, 0), (56, 0), (56, 11), (49, 11), (49, 8), (36, 8)),
    (36, 4),
)
WEST_STAIRS = Shell(box(0, 11, 7, 15), (7, 13), SpaceKind.STAIRS)
EAST_STAIRS = Shell(box(49, 11, 56, 15), (49, 13), SpaceKind.STAIRS)
LIFT = Shell(box(26, 11, 30, 14.5), (28, 11), SpaceKind.LIFT)
WOMEN = Shell(box(20, 11, 26, 14.5), (23, 11))
MEN = Shell(box(30, 11, 36, 14.5), (33, 11))
NORTH_WEST = Shell(box(10, 11, 20, 16), (16, 11))
NORTH_EAST = Shell(box(36, 11, 46, 16), (40, 11))
WEST_NEAR = Shell(box(0, 15, 7, 22.5), (7, 19))
WEST_FAR = Shell(box(0, 22.5, 7, 30), (7, 26))
WEST_COURT = Shell(box(10, 16, 17, 30), (10, 22))
EAST_NEAR = Shell(box(49, 15, 56, 22.5), (49, 19))
EAST_FAR = Shell(box(49, 22.5, 56, 30), (49, 26))
EAST_COURT = Shell(box(39, 16, 46, 30), (46, 22))
WEST_END = Shell(box(0, 30, 17, 37), (8.5, 30))
EAST_END = Shell(box(39, 30, 56, 37), (47.5, 30))

SHAFTS = {"West stairs": WEST_STAIRS, "East stairs": EAST_STAIRS, "Lift": LIFT}


def _restrooms(floor: str) -> tuple[Tenant, ...]:
    return (
        Tenant(WOMEN, f"{floor}21", "Women's Restroom", "Restroom"),
        Tenant(MEN, f"{floor}22", "Men's Restroom", "Restroom"),
    )


TENANTS: dict[str, tuple[Tenant, ...]] = {
    "1": (
        Tenant(SOUTH_INNER_WEST, "101", "Security Office", "Security", "Lost and found"),
        Tenant(SOUTH_WEST, "102", "Exhibition Gallery", "Gallery"),
        Tenant(CAFE, "103", "Courtyard Café", "Cafe", "", "Coffee, sandwiches and hot lunches."),
        Tenant(NORTH_WEST, "104", "First Aid Room", "First aid"),
        Tenant(WEST_NEAR, "105", "Mail Room", "Mail room"),
        Tenant(WEST_FAR, "106", "Plant Room", "Utility", restricted=True),
        Tenant(WEST_COURT, "107", "Maker Workshop", "Workshop", "", "3D printers, laser cutter."),
        Tenant(WEST_END, "108", "Lovelace Auditorium", "Auditorium", "Main lecture hall"),
        Tenant(NORTH_EAST, "109", "Student Services", "Student services", "Admissions"),
        Tenant(EAST_NEAR, "110", "IT Help Desk", "IT support"),
        Tenant(EAST_FAR, "111", "Quiet Room", "Prayer room"),
        Tenant(EAST_COURT, "112", "Study Hall", "Study room"),
        Tenant(EAST_END, "113", "Library", "Library", "", "Books, journals and printing."),
        *_restrooms("1"),
    ),
    "2": (
        Tenant(SOUTH_INNER_WEST, "201", "Birch Meeting Room", "Meeting room"),
        Tenant(SOUTH_WEST, "202", "Computer Lab", "Laboratory"),
        Tenant(SOUTH_INNER_EAST, "203", "Cedar Meeting Room", "Meeting room"),
        Tenant(SOUTH_EAST, "204", "Seminar Room", "Classroom"),
        Tenant(NORTH_WEST, "205", "Graduate Office", "Office"),
        Tenant(WEST_NEAR, "206", "", "Office"),
        Tenant(WEST_FAR, "207", "", "Office"),
        Tenant(WEST_COURT, "208", "Speech Lab", "Laboratory"),
        Tenant(WEST_END, "209", "Design Studio", "Studio"),
        Tenant(NORTH_EAST, "210", "Kitchen", "Kitchen"),
        Tenant(EAST_NEAR, "211", "", "Office"),
        Tenant(EAST_FAR, "212", "", "Office"),
        Tenant(EAST_COURT, "214", "Robotics Lab", "Laboratory", "", "Walking robots and drones."),
        Tenant(EAST_END, "215", "Vision Lab", "Laboratory"),
        *_restrooms("2"),
    ),
    "3": (
        Tenant(SOUTH_INNER_WEST, "301", "Director's Office", "Office"),
        Tenant(SOUTH_WEST, "302", "Boardroom", "Meeting room"),
        Tenant(SOUTH_INNER_EAST, "303", "Human Resources", "Office", "HR"),
        Tenant(SOUTH_EAST, "304", "Staff Lounge", "Lounge"),
        Tenant(NORTH_WEST, "305", "Finance Office", "Office"),
        Tenant(WEST_NEAR, "306", "", "Office"),
        Tenant(WEST_FAR, "307", "", "Office"),
        Tenant(WEST_COURT, "308", "Materials Lab", "Laboratory"),
        Tenant(NORTH_EAST, "310", "Server Room", "Utility", restricted=True),
        Tenant(EAST_NEAR, "311", "", "Office"),
        Tenant(EAST_FAR, "312", "", "Office"),
        Tenant(EAST_COURT, "314", "Neuroscience Lab", "Laboratory"),
        *_restrooms("3"),
    ),
}
RECEPTION: Point = (23.0, 3.5)

PEOPLE = (
    ("Helen Okafor", "Director", "301"),
    ("Marcus Lindqvist", "Professor of Robotics", "211"),
    ("Priya Raman", "Professor of Computer Vision", "212"),
    ("Daniel Moreau", "Lecturer in Speech Technology", "206"),
    ("Sofia Alvarez", "Research Fellow", "207"),
    ("Grace Park", "Professor of Neuroscience", "311"),
    ("Thomas Park", "Laboratory Manager", "312"),
    ("Yusuf Demir", "Professor of Materials Science", "306"),
    ("Hannah Weiss", "Outreach Coordinator", "307"),
    ("Oliver Bennett", "Librarian", "113"),
)
# Room number: (days from Monday, opens, closes)
HOURS = {
    "103": ((range(5), "07:30", "18:00"), (range(5, 7), "09:00", "15:00")),
    "109": ((range(5), "09:00", "17:00"),),
    "113": ((range(5), "08:00", "22:00"), (range(5, 7), "10:00", "18:00")),
}
# Name, room number, days from today, starting hour, hours long
EVENTS = (
    ("Open Day", "102", 0, 9, 11),
    ("Public Lecture on Machines That Listen", "108", 1, 18, 1),
    ("Careers Workshop", "204", 3, 14, 2),
)
