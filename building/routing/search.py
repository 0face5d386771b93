"""Shortest paths on the network. What may not be used is removed, never just made costly."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from building.geometry import Floats, Ints
from building.plan import SpaceKind
from building.routing.anchors import Anchor
from building.routing.conditions import Target, Thing, target_of
from building.routing.network import ROOM_PENALTY, Gate, Network

ANTEROOM_SECONDS = 30.0


@dataclass(frozen=True)
class Rules:
    """`staff` opens what is restricted; it serves only to explain why there is no way."""

    step_free: bool = False
    closed: frozenset[Target] = frozenset()
    staff: bool = False

    def allow(self, gate: Gate) -> bool:
        return (
            (self.staff or not gate.restricted)
            and (gate.step_free or not self.step_free)
            and not (self.closed and target_of(gate.through) in self.closed)
        )


@dataclass(frozen=True)
class Barred:
    """Zones that cannot be crossed. Only the restricted ones can still be a destination."""

    closed: frozenset[int]
    stepped: frozenset[int]
    restricted: frozenset[int]

    def leaving(self, zones: frozenset[int]) -> "Barred":
        return replace(self, stepped=self.stepped - zones, restricted=self.restricted - zones)


@dataclass(frozen=True)
class Tree:
    """The cheapest way from one origin to everywhere."""

    network: Network
    origin: Anchor
    barred: Barred
    costs: Floats
    previous: Ints

    def cost_to(self, goal: Anchor | None) -> float:
        return self._best_arrival(goal)[0] if goal else math.inf

    def effort_to(self, goal: Anchor | None) -> float:
        """For comparing goals: an anteroom on the way then counts as a short detour."""
        cost = self.cost_to(goal)
        if math.isinf(cost):
            return cost
        rooms, seconds = divmod(cost, ROOM_PENALTY)
        return seconds + rooms * ANTEROOM_SECONDS

    def path_to(self, goal: Anchor) -> list[int] | None:
        """The nodes on the way. Empty when the origin is in the room already."""
        cost, node = self._best_arrival(goal)
        if math.isinf(cost):
            return None
        path = []
        while node != self._root:
            path.append(node)
            node = int(self.previous[node])
        return path[::-1]

    @property
    def _root(self) -> int:
        return len(self.network.points)

    def _best_arrival(self, goal: Anchor) -> tuple[float, int]:
        zones = goal.zones - self.barred.closed - self.barred.stepped
        if goal.point is None and zones & self.origin.zones:
            return 0.0, self._root
        arrivals = (
            (float(self.costs[node]) + seconds, node)
            for node, seconds in goal.nodes
            if self.network.zone_of[node] in zones
        )
        return min(arrivals, default=(math.inf, self._root))


class Searcher:
    """Remembers its last searches, since a kiosk asks from the same spot all day."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.tree = lru_cache(maxsize=64)(self._tree)
        self._graph = lru_cache(maxsize=8)(self._build_graph)
        self._barred = lru_cache(maxsize=8)(self._find_barred)

    def heart(self, rules: Rules, within: Tree | None = None) -> Anchor | None:
        """A spot in the connected part of the site that has the most doors."""
        network, barred = self.network, self._barred(rules)
        shut = barred.closed | barred.stepped | barred.restricted
        doors = [start for start, _ in network.gates if network.zone_of[start] not in shut]
        doors = [node for node in doors if within is None or math.isfinite(within.costs[node])]
        if not doors:
            return None
        _, part = connected_components(self._graph(rules, barred), connection="strong")
        largest = np.bincount(part[doors]).argmax()
        node = min(
            (node for node in doors if part[node] == largest),
            key=lambda node: network.zones[network.zone_of[node]].kind != SpaceKind.CORRIDOR,
        )
        return Anchor(frozenset([network.zone_of[node]]), ((node, 0.0),), network.points[node])

    def _tree(self, origin: Anchor, rules: Rules) -> Tree:
        barred = self._barred(rules).leaving(origin.zones)
        # One may start at the door of a closed room, but not in the middle of a closed corridor.
        passable = barred if origin.point else replace(barred, closed=barred.closed - origin.zones)
        graph = _with_root(self._graph(rules, passable), origin)
        costs, previous = dijkstra(graph, indices=graph.shape[0] - 1, return_predecessors=True)
        return Tree(self.network, origin, barred, costs, previous)

    def _find_barred(self, rules: Rules) -> Barred:
        network = self.network
        spaces = [pk for thing, pk in rules.closed if thing == Thing.SPACE]
        zones = list(enumerate(network.zones))
        return Barred(
            closed=frozenset(zone for pk in spaces for zone in network.zones_of_space.get(pk, ())),
            stepped=frozenset(i for i, zone in zones if rules.step_free and not zone.step_free),
            restricted=frozenset(i for i, zone in zones if zone.restricted and not rules.staff),
        )

    def _build_graph(self, rules: Rules, barred: Barred) -> csr_array:
        """A barred zone keeps the edges into it, and loses those within and out of it."""
        network = self.network
        shut = barred.closed | barred.stepped | barred.restricted
        kept = ~np.isin(network.start_zones, list(shut))
        kept[network.gate_edges] &= np.fromiter(map(rules.allow, network.gates.values()), bool)
        size = len(network.points)
        rows = np.searchsorted(network.starts[kept], np.arange(size + 1)).astype(np.int32)
        return csr_array((network.costs[kept], network.ends[kept], rows), shape=(size, size))


def _with_root(graph: csr_array, origin: Anchor) -> csr_array:
    """The graph with one more node, the origin."""
    nodes = np.array([node for node, _ in origin.nodes], dtype=np.int32)
    costs = np.concatenate([graph.data, [seconds for _, seconds in origin.nodes]])
    rows = np.append(graph.indptr, np.int32(len(costs)))
    size = graph.shape[0] + 1
    return csr_array((costs, np.concatenate([graph.indices, nodes]), rows), shape=(size, size))
