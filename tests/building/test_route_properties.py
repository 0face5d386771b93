"""What must hold for every route, tried on random buildings."""

import math
from dataclasses import replace
from itertools import product

import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from building.plan import Position, SpaceKind, Via
from building.routing.conditions import Thing
from building.routing.route import Route
from kiosk.wording.steps import describe_route
from tests.building.sketch import Judge, Sketch, rides, walked

SIZE = 4
CELLS = st.sampled_from(["corridor"] * 6 + ["room"] * 3 + ["staff room", "steps", "void"])


@st.composite
def buildings(draw):
    """Two floors of uneven cells, with stairs and a lift in opposite corners."""
    sketch = Sketch(floors=2)
    xs, ys = ([0.0] for _ in range(2))
    for _, edges in product(range(SIZE), (xs, ys)):
        edges.append(edges[-1] + draw(st.sampled_from([1.6, 2.5, 4.0, 9.0])))
    shafts = {(0, 0): Via.STAIRS, (SIZE - 1, SIZE - 1): Via.LIFT}
    for column, row in product(range(SIZE), repeat=2):
        west, south, east, north = box = (xs[column], ys[row], xs[column + 1], ys[row + 1])
        x, y = (west + east) / 2, (south + north) / 2
        walls = [(west, y), (east, y), (x, south), (x, north)]
        if via := shafts.get((column, row)):
            sketch.shaft(via, box, *walls)
            continue
        for floor in sketch.floors:
            doors = draw(st.lists(st.sampled_from(walls), min_size=1, max_size=3, unique=True))
            _fill(sketch, draw(CELLS), box, doors, floor)
    return _turned(sketch, draw(st.sampled_from([0, 0.3, 2.0])))


def _fill(sketch, cell, box, doors, floor):
    if cell == "corridor":
        sketch.corridor(box, floor)
        sketch.pin(shapely.box(*box).centroid.coords[0], floor)
    elif cell.endswith("room"):
        sketch.room(box, *doors, floor=floor, restricted=cell != "room")
    else:
        sketch.space(
            box, SpaceKind.VOID if cell == "void" else SpaceKind.STAIRS, floor, walled=False
        )


def _turned(sketch, angle):
    def turn(point):
        x, y = point
        return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)

    for pk, floor in sketch.floors.items():
        spaces = [replace(s, rings=(tuple(map(turn, s.rings[0])),)) for s in floor.spaces]
        one_a_wall = {door.point: door for door in floor.doors}.values()
        doors = [replace(door, point=turn(door.point)) for door in one_a_wall]
        sketch.floors[pk] = replace(floor, spaces=tuple(spaces), doors=tuple(doors))
    sketch.places = [replace(place, pin=place.pin and turn(place.pin)) for place in sketch.places]
    sketch.connectors = [
        replace(c, landings=tuple(Position(at.floor_id, turn(at.point)) for at in c.landings))
        for c in sketch.connectors
    ]
    return sketch


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(buildings(), st.booleans(), st.data())
def test_no_route_crosses_a_wall_or_uses_what_it_must_not(sketch, step_free, data):
    plan = sketch.atlas().plan
    targets = [(Thing.CONNECTOR, connector.id) for connector in plan.connectors]
    for floor in plan.floors:
        targets += [(Thing.SPACE, space.id) for space in floor.spaces]
        targets += [(Thing.DOOR, door.id) for door in floor.doors]
    closed = set(data.draw(st.lists(st.sampled_from(targets), max_size=6)))
    navigator, judge = sketch.navigator(*closed), Judge(plan)
    start = data.draw(st.sampled_from(plan.places))

    for end in plan.places:
        route = navigator.route(start.id, end.id, step_free)
        if not isinstance(route, Route):
            continue
        judge.check(route)
        for space in judge.spaces_entered(route):
            if space.id != start.space_id:
                assert (Thing.SPACE, space.id) not in closed
                assert not space.restricted or space.id == end.space_id
                assert not (step_free and space.kind == SpaceKind.STAIRS)
        for floor in plan.floors:
            line = walked(route, floor.storey.id)
            for door in floor.doors:
                passed = line.dwithin(shapely.Point(door.point), 0.05)
                assert not (passed and (Thing.DOOR, door.id) in closed)
        for connector in plan.connectors:
            if (Thing.CONNECTOR, connector.id) in closed:
                assert connector.via not in rides(route)
        assert not (step_free and Via.STAIRS in rides(route))
        described = describe_route(route)
        assert len(described.steps) == len(described.marks) > 0
