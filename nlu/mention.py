"""What the extractors find in a request, and what they are told about names."""

import datetime as dt
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

SURE = 0.75
"""A mention less confident than this is something to ask about, not to act on."""


class SlotType(StrEnum):
    """The typed rules that `import <foyer.*>;` brings."""

    PLACE = auto()
    PERSON = auto()
    EVENT = auto()
    FLOOR = auto()
    BUILDING = auto()
    DATE = auto()
    TIME = auto()
    NUMBER = auto()

    @property
    def is_name(self) -> bool:
        return self not in {SlotType.DATE, SlotType.TIME, SlotType.NUMBER}


class Role(Enum):
    WANTED = auto()
    ORIGIN = auto()
    LANDMARK = auto()
    RULED_OUT = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """Something that can be asked for by name."""

    type: SlotType
    id: int
    name: str
    aliases: tuple[str, ...] = ()
    sounds_like: tuple[str, ...] = ()
    number: str = ""
    title: str = ""
    category: str = ""
    kinds: frozenset[str] = frozenset()
    description: str = ""


@dataclass(frozen=True, slots=True)
class Named:
    """The entries that some words name. With none, the words name something that is not here."""

    entries: frozenset[Entry] = frozenset()
    near: frozenset[Entry] = frozenset()
    """What might have been meant instead."""
    kind: str | None = None
    """Set when the words are just an everyday name for a kind of place."""


@dataclass(frozen=True, slots=True)
class Days:
    first: dt.date
    last: dt.date

    def isoformat(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}/{self.last}"


Value = Named | Days | dt.time | int | float


@dataclass(frozen=True, slots=True)
class Mention:
    type: SlotType
    start: int
    end: int
    words: str
    value: Value
    confidence: float = 1.0
    role: Role = Role.WANTED

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def named(self) -> Named:
        return self.value if isinstance(self.value, Named) else Named()


@dataclass(frozen=True, slots=True)
class Binding:
    """A tag of a rule, with the words that its part matched."""

    tag: str
    words: str
    mention: Mention | None = None
