from building.models.base import Tracked
from building.models.changes import Closure, Move
from building.models.directory import Event, OpeningHours, Person, Place
from building.models.imports import ImportedRecord
from building.models.picture import FloorPicture
from building.models.plan import Connector, Door, Landing, Link, Space, Wall
from building.models.site import Building, Floor, Kiosk, Revision, Site

__all__ = [
    "Building",
    "Closure",
    "Connector",
    "Door",
    "Event",
    "Floor",
    "FloorPicture",
    "ImportedRecord",
    "Kiosk",
    "Landing",
    "Link",
    "Move",
    "OpeningHours",
    "Person",
    "Place",
    "Revision",
    "Site",
    "Space",
    "Tracked",
    "Wall",
]
