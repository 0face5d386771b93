"""Reads OpenStreetMap XML into features."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

import shapely
from defusedxml import DefusedXmlException, ElementTree
from shapely.geometry.base import BaseGeometry

from building.importers.draft import Action, BadFile, Note
from building.importers.features import Feature
from building.plan import Point


def read_osm_xml(data: bytes, name: str, notes: list[Note]) -> list[Feature]:
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException as error:
        raise BadFile(f"{name} declares XML entities, which map files never need.") from error
    except (ParseError, LookupError, ValueError) as error:
        raise BadFile(f"{name} is damaged: it is not well-formed XML ({error}).") from error
    if root.tag != "osm":
        raise BadFile(f"{name} is XML, but not OpenStreetMap data.")
    return list(_Document(root).features(notes))


class _Document:
    def __init__(self, root: Element) -> None:
        self._elements = [
            element
            for element in root
            if element.get("action") != "delete" and element.get("visible") != "false"
        ]
        self._nodes = {e.get("id"): _point(e) for e in self._elements if e.tag == "node"}
        self._ways = {e.get("id"): e for e in self._elements if e.tag == "way"}

    def features(self, notes: list[Note]) -> Iterator[Feature]:
        for element in self._elements:
            tags = {tag.get("k", ""): tag.get("v", "") for tag in element.iterfind("tag")}
            if not tags or (element.tag == "relation" and tags.get("type") != "multipolygon"):
                continue
            name = f"{element.tag}/{element.get('id')}"
            if geometry := self._geometry(element):
                yield Feature(name, geometry, tags)
            elif "indoor" in tags:
                notes.append(Note(Action.SKIPPED, "Parts of its shape are not in the file", name))

    def _geometry(self, element: Element) -> BaseGeometry | None:
        if element.tag == "node":
            point = _point(element)
            return shapely.Point(point) if point else None
        if element.tag == "way":
            return self._line(element)
        members = [m for m in element.iterfind("member") if m.get("type") == "way"]
        lines = [self._line(self._ways.get(member.get("ref"), member)) for member in members]
        return shapely.build_area(shapely.union_all(lines)) if all(lines) else None

    def _line(self, way: Element) -> BaseGeometry | None:
        # Overpass can put the coordinates on the references themselves.
        points = [self._nodes.get(nd.get("ref")) or _point(nd) for nd in way.iterfind("nd")]
        known = [point for point in points if point]
        return shapely.LineString(known) if len(known) == len(points) > 1 else None


def _point(element: Element) -> Point | None:
    try:
        point = float(element.attrib["lon"]), float(element.attrib["lat"])
    except (KeyError, ValueError):
        return None
    return point if all(map(math.isfinite, point)) else None
