"""A small site with no plan, and a visitor who talks to it."""

import datetime as dt

from building.models import Site
from kiosk import engine
from kiosk.dialogue.turn import State

NOW = dt.datetime(2026, 3, 11, 10, tzinfo=dt.UTC)  # A Wednesday.

PLACES = """
    100     | Main Foyer            | 1 |
    101     | Front Desk            | 1 |
    102     | Guard Post            | 1 | Security
    104     | Juniper Café          | 1 |
    105     | WC                    | 1 |
    107     | Emergency Department  | 1 |
    108     | Cashier               | 1 | Office | Travel refunds and car park tokens
    E023    | Dispensary            | 1 |
    005     | Post Room             | 1 |
    203     | Genetics Lab          | 2 |
    205     | WC                    | 2 |
    211     | Seminar Room A        | 2 |
    212     | Seminar Room B        | 2 |
    215     | Neurology             | 2 |
    215A    | Linen Store           | 2 |
    222     | Blood Bank            | 2 |
    250     | Sleep Research Lab    | 2 |
    300     | Library               | 3 |
    301     | Director's Office     | 3 |
    302     | R&D (Prototypes)      | 3 |
    303     | Seminar Room C        | 3 |
    304     | Thackeray Boardroom   | 3 |
    307     | Ward 7                | 3 |
    310     | Centre for Applied Linguistics | 3 |
    961.1   |                       | 9 |
    961.10  |                       | 9 |
"""
PEOPLE = (
    ("Dr Zoë Lindqvist", "Director", "301"),
    ("Omar Haddad", "Geneticist", "203"),
    ("Layla Haddad", "Neurologist", "215"),
    ("Bartholomew O'Rourke", "Librarian", "300"),
    ("Will Park", "Porter", None),
)


def build_clinic():
    site = Site.objects.create(name="Clinic", time_zone="UTC")
    floors = {label: site.floors.create(label=label) for label in "1239"}
    rooms = {}
    for line in PLACES.strip().splitlines():
        number, name, floor, category, *description = map(str.strip, line.split("|"))
        rooms[number] = site.places.create(
            number=number,
            name=name,
            floor=floors[floor],
            category=category,
            description="".join(description),
        )
    for name, title, number in PEOPLE:
        site.people.create(name=name, title=title, place=rooms.get(number))
    for weekday in range(5):
        rooms["104"].hours.create(weekday=weekday, opens=dt.time(8), closes=dt.time(16, 30))
    for name, number, hours_ahead in (
        ("Stroke Awareness Talk", "211", 4),
        ("Choir Practice", "304", 7),
        ("Open Evening", "100", 32),
        ("Budget Review", "304", -30),
    ):
        starts = NOW + dt.timedelta(hours=hours_ahead)
        site.events.create(
            name=name, place=rooms[number], starts=starts, ends=starts + dt.timedelta(hours=1)
        )
    return site


class Visitor:
    def __init__(self, site, kiosk=None, now=NOW):
        self.site = site
        self.now = now
        self._where = engine.Standpoint(site.pk, kiosk and kiosk.pk)
        self._state = State()

    def __call__(self, *requests):
        """The answer to the last of the requests."""
        for request in requests:
            said = engine.Typed(request) if isinstance(request, str) else request
            self._state, answer = engine.ask(said, self._state, self._where, self.now)
        return answer


def room(answer):
    return answer.place.number if answer.place else None


def offered(answer):
    return [choice.number for choice in answer.choices]
