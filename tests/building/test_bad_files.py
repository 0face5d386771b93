import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from building.importers import files
from building.importers.draft import BadFile
from building.importers.files import read_building
from tests.building import test_imdf as archive
from tests.building.maps import CORRIDOR, WING, collection, feature, geojson, imdf, upload, zipped

ENTITIES = b'<!DOCTYPE osm [<!ENTITY a "aaaa">]><osm>&a;</osm>'
IN_METRES = {
    **CORRIDOR,
    "geometry": {
        "type": "Polygon",
        "coordinates": [[[0, 0], [900, 500], [900, 600], [800, 600], [0, 0]]],
    },
}
JUNK = st.sampled_from(
    [None, "", "x", -1, 1e300, True, [], [[]], {}, {"en": 5}, "0;1", "\x00\ud800"]
)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (upload(b""), "empty"),
        (upload(b"%PDF-1.7"), "a PDF"),
        (upload(b"\0\0\0\r\n\tOSMHeader"), "PBF"),
        (upload(b"name,number\n"), "not a map file"),
        (upload(b"<svg/>"), "not OpenStreetMap"),
        (upload(b"<osm><node"), "not well-formed"),
        (upload(ENTITIES), "entities"),
        (upload(collection(WING)[:-20]), "not valid JSON"),
        (upload(b"[" * 100_000), "not valid JSON"),
        (upload(b'{"a": 1}'), "not a GeoJSON"),
        (geojson(feature("park", (0, 0, 9, 9), leisure="park")), "no indoor mapping"),
        (geojson(IN_METRES), "not longitude and latitude"),
        (geojson(archive.HALL), "one layer of an IMDF"),
        (upload(zipped({"a.txt": "a"}).read()[:-9]), "damaged or incomplete zip"),
        (zipped({"a.txt": "a"}), "no IMDF layers"),
        (imdf(unit=[archive.HALL]), "level.geojson is needed"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, cause):
    with pytest.raises(BadFile, match=cause):
        read_building(file)


def test_a_file_that_is_or_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 10_000)
    with pytest.raises(BadFile, match="is more than"):
        read_building(upload(b" " * 20_000))
    with pytest.raises(BadFile, match="unpacks to more than"):
        read_building(zipped({"unit.geojson": b" " * 1_000_000}))


def test_an_unknown_building_is_refused_with_those_there_are():
    outline = feature("hall", (-1, -1, 21, 9), building="yes", name="Old Hall")
    with pytest.raises(BadFile, match="The file has: “Old Hall”"):
        read_building(geojson(*WING, outline), building="Annex")


def test_a_building_far_from_the_site_is_refused():
    with pytest.raises(BadFile, match="site of its own"):
        read_building(geojson(*WING), origin=(10, 10))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_are_read(encoding):
    assert read_building(upload(collection(WING).decode().encode(encoding))).drafts


def _spoil(document, data):
    """Replaces one value, anywhere in a document, with junk."""
    node = document = json.loads(json.dumps(document))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], list | dict) and node[key] and data.draw(st.integers(0, 3))):
            node[key] = data.draw(JUNK)
            return document
        node = node[key]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_junk_anywhere_in_a_file_never_crashes_a_reader(data):
    with contextlib.suppress(BadFile):
        read_building(geojson(*_spoil(WING, data)))
    *units, door, level = _spoil(
        [archive.HALL, archive.SHOP, archive.SHOP_DOOR, archive.LEVELS[0]], data
    )
    with contextlib.suppress(BadFile):
        read_building(imdf(level=[level], unit=units, opening=[door]))
