"""Everything that is worked out once for a plan, and shared by all requests."""

from collections import defaultdict
from functools import cache, lru_cache

from building.plan import Place, Plan
from building.routing.anchors import Anchor, anchor_place
from building.routing.landmarks import Landmarks
from building.routing.network import Network
from building.routing.search import Searcher


class Chart:
    """A network with what is derived from it."""

    def __init__(self, plan: Plan, apart: frozenset[int]) -> None:
        self.network = Network(plan, apart)
        self.searcher = Searcher(self.network)
        self.landmarks = Landmarks(self.network, plan.places)
        self.anchor = cache(self._anchor)

    def _anchor(self, place: Place) -> Anchor | None:
        return anchor_place(self.network, place)


class Atlas:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.places = {place.id: place for place in plan.places}
        self.storeys = {floor.storey.id: floor.storey for floor in plan.floors}
        self.spaces = {space.id: space for floor in plan.floors for space in floor.spaces}
        self.places_in: dict[int | None, list[Place]] = defaultdict(list)
        for place in plan.places:
            self.places_in[place.space_id].append(place)
        self._chart = lru_cache(maxsize=4)(lambda apart: Chart(plan, apart))

    def chart(self, closed_spaces: frozenset[int] = frozenset()) -> Chart:
        """Only closing an open space needs another chart, in which routes bend round it."""
        known = (self.spaces[pk] for pk in closed_spaces if pk in self.spaces)
        return self._chart(frozenset(space.id for space in known if not space.walled))
