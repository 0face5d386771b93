// Where a click was meant to land.

import { boundsOf, centreOf, clamp, distance } from "../map/geometry.js";

const A_STEP_INSIDE = 0.4;

export const pointOf = ({ x, y }) => [x, y];
export const xyOf = (point) => ({ x: Number(point[0].toFixed(2)), y: Number(point[1].toFixed(2)) });
export const middleOf = (points) => centreOf(boundsOf(points));
export const sidesOf = (ring) => ring.map((a, index) => [a, ring[(index + 1) % ring.length]]);

function nearest(point, candidates, slack = Infinity) {
  let [best, least] = [null, slack];
  for (const candidate of candidates) {
    const gap = distance(point, candidate);
    if (gap <= least) [best, least] = [candidate, gap];
  }
  return best;
}

function foot([x, y], [a, b]) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return [a[0] + share * dx, a[1] + share * dy];
}

/** The nearest point on a wall, or null if none is within `slack`. */
export function onWall(point, spaces, slack) {
  const sides = spaces.flatMap((space) => space.rings.flatMap(sidesOf));
  return nearest(
    point,
    sides.map((side) => foot(point, side)),
    slack,
  );
}

/** Onto a corner, else onto a wall, else into line with the `neighbours`. */
export function snap(point, spaces, neighbours, slack) {
  const corners = spaces.flatMap((space) => space.rings.flat());
  const squared = point.map(
    (value, axis) => neighbours.find((one) => Math.abs(one[axis] - value) < slack)?.[axis] ?? value,
  );
  return nearest(point, corners, slack) ?? onWall(squared, spaces, slack) ?? squared;
}

function encloses({ rings }, [x, y]) {
  const crosses = ([a, b]) =>
    a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]);
  return rings.flatMap(sidesOf).filter(crosses).length % 2 === 1;
}

/** The smallest space around a point. */
export function spaceAt(point, spaces) {
  const size = ({ rings }) =>
    Math.abs(sidesOf(rings[0]).reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0));
  return spaces.filter((space) => encloses(space, point)).sort((a, b) => size(a) - size(b))[0];
}

/** The point itself, or else a step inside the nearest corridor: routes start on drawn floor. */
export function onFloor(point, spaces) {
  const corridors = spaces.filter((space) => space.kind === "corridor");
  const edge = !spaceAt(point, spaces) && onWall(point, corridors);
  if (!edge) return point;
  const share = A_STEP_INSIDE / (distance(point, edge) || 1);
  return edge.map((value, axis) => value + (value - point[axis]) * share);
}
