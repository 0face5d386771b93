from building.checks import check_plan
from building.plan import Place, Via
from tests.building.sketch import Sketch, at


def test_each_unreachable_room_gets_its_own_reason():
    sketch = Sketch(floors=2)
    sketch.corridor((0, 0, 30, 3))
    sketch.room((0, 3, 5, 8), (2, 3), name="fine")
    sketch.room((5, 3, 10, 8), name="no_door")
    sketch.room((10, 3, 15, 8), (12, 8), name="blind_door")
    sketch.room((15, 3, 20, 8), (17, 3), name="staff", restricted=True)
    sketch.room((15, 8, 20, 12), (17, 8), name="behind_restricted")
    sketch.corridor((40, 0, 50, 3))
    sketch.room((40, 3, 45, 8), (42, 3), name="cut_off")
    sketch.corridor((0, 0, 30, 3), floor=2)
    sketch.room((0, 3, 5, 8), (2, 3), floor=2, name="floor_cut_off")
    sketch.pin((99, 99), name="stray_pin")
    sketch.places.append(Place(99, "unplaced"))
    sketch.connector(Via.LIFT, {1: (1, 1), 2: (99, 99)}, name="stray_landing")

    report = check_plan(sketch.atlas(), at(1, 1))

    assert (report.floors, report.rooms, report.reachable, report.step_free) == (2, 7, 2, 2)
    assert len(report.problems) == 8
    assert all(problem.code == problem.name for problem in report.problems)


def test_counts_from_the_kiosk_or_else_in_the_largest_part():
    sketch = Sketch()
    for west, rooms in ((0, 1), (50, 3)):
        sketch.corridor((west, 0, west + 20, 3))
        for x in range(west, west + 5 * rooms, 5):
            sketch.room((x, 3, x + 5, 8), (x + 2, 3))
    assert check_plan(sketch.atlas(), at(1, 1)).reachable == 1
    assert check_plan(sketch.atlas()).reachable == 3


def test_a_site_with_no_plan_has_nothing_to_count():
    assert check_plan(Sketch().atlas()).rooms == 0
