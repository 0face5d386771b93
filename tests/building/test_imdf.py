import zipfile

from building.importers.files import read_building
from building.plan import Direction, SpaceKind
from tests.building.maps import feature, imdf

LEVELS = [
    feature("G", ordinal=0, short_name={"en": "G"}, building_ids=["main"]),
    feature("1", ordinal=1, short_name={"en": "1"}, building_ids=["main"]),
]
HALL = feature("hall", (0, 0, 20, 3), category="walkway", level_id="G")
LANDING = feature("landing", (0, 0, 20, 3), category="walkway", level_id="1")
SHOP = feature("shop", (0, 3, 5, 8), category="room", level_id="G", alt_name={"en": "G.01"})
SHOP_DOOR = feature("door", ((1, 3), (3, 3)), level_id="G")


def read(**layers):
    return read_building(imdf(**{"level": LEVELS, **layers}), origin=(0, 0))


def test_an_occupant_names_its_unit_in_english_and_keeps_other_names():
    baker = feature("baker", name={"de": "Bäcker", "en": "Bakery"}, anchor_id="anchor")
    survey = read(unit=[HALL, SHOP], anchor=[feature("anchor", unit_id="shop")], occupant=[baker])
    floor = survey.drafts[0].floors[0]
    (place,) = floor.places
    assert (floor.label, place.label, place.aliases) == ("G", "G.01 Bakery", ("Bäcker",))


def test_restrictions_and_voids_are_kept():
    store = feature("store", (5, 3, 9, 8), category="room", level_id="G", restriction="restricted")
    well = feature("well", (9, 3, 12, 8), category="opentobelow", level_id="G")
    _, store, well = read(unit=[HALL, store, well]).drafts[0].floors[0].spaces
    assert (store.restricted, well.kind) == (True, SpaceKind.VOID)


def test_relationships_make_escalators_and_doors_one_way():
    def relationship(category, start, end, **more):
        ends = {"origin": {"id": start}, "destination": {"id": end}}
        return feature(category, category=category, direction="directed", **ends, **more)

    units = [feature(f"e{pk}", (20, 0, 28, 2), category="escalator", level_id=pk) for pk in "G1"]
    (draft,) = read(
        unit=[HALL, LANDING, SHOP, *units],
        opening=[SHOP_DOOR],
        relationship=[
            relationship("escalator", "e1", "eG"),
            relationship("traversal", "shop", "hall", intermediary=[{"id": "door"}]),
        ],
    ).drafts
    assert [connector.direction for connector in draft.connectors] == [Direction.DOWN]
    assert draft.floors[0].doors[0].one_way == 180


def test_a_door_between_two_buildings_becomes_a_link():
    survey = read(
        level=[*LEVELS, feature("A2", ordinal=0, short_name={"en": "2"}, building_ids=["annex"])],
        unit=[HALL, feature("annex hall", (20, 0, 40, 3), category="walkway", level_id="A2")],
        opening=[feature("gate", ((20, 1), (20, 2)), level_id="G")],
    )
    assert [link.drafts for link in survey.links] == [(0, 1)]


def test_a_folder_reads_like_a_zip(tmp_path):
    zipfile.ZipFile(imdf(level=LEVELS, unit=[HALL, SHOP])).extractall(tmp_path)
    assert len(read_building(tmp_path).drafts[0].floors[0].spaces) == 2
