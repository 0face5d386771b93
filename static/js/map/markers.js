// Markers: a disc on a point of the plan, with a caption wherever it hides the least.

import { svg } from "../dom.js";
import { iconAt } from "../icons.js";
import { boxAround, centreOf, clamp, contains, heightOf, overlap, widthOf } from "./geometry.js";
import { textWidth, wrap } from "./text.js";

const RADIUS_EM = 0.85;
const TEXT_EM = 0.85;
const WIDEST_CAPTION_EM = 12;
const COVERING_A_MARKER = 100; // As bad as covering this many bits of the route.
// biome-ignore format: in order of preference
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];

/** Returns the markers' elements, and adds their boxes to `taken`, which holds the route's. */
export function drawMarkers(markers, camera, taken) {
  const { em } = camera.size;
  const visible = markers
    .map((marker) => ({ ...marker, at: camera.toScreen(marker.point) }))
    .filter(({ at }) => contains(camera.viewport, boxAround(at, 0)));
  const claimed = visible.map(({ at }) => boxAround(at, 2 * RADIUS_EM * em));
  const elements = visible.map((marker) =>
    svg(
      "g",
      { class: "map-marker", "data-marker": marker.kind },
      disc(marker, RADIUS_EM * em),
      marker.caption && caption(marker, camera, taken, claimed),
    ),
  );
  taken.push(...claimed);
  return elements;
}

function disc({ at, kind, icon: name, text }, r) {
  return svg(
    "g",
    { transform: `translate(${at})`, "font-size": 1.1 * r },
    svg("circle", { class: "map-halo", r: 1.6 * r }),
    svg("circle", { class: "map-disc", r }),
    kind === "here" && svg("path", { class: "map-arrow", d: arrowUp(0.55 * r) }),
    name && iconAt(name, [0, 0], 1.3 * r),
    text && svg("text", null, text),
  );
}

const arrowUp = (r) =>
  `M0 ${-1.1 * r}L${0.85 * r} ${0.85 * r}L0 ${0.4 * r}L${-0.85 * r} ${0.85 * r}Z`;

function caption(marker, camera, route, claimed) {
  const size = TEXT_EM * camera.size.em;
  const lines = wrap(marker.caption, size, WIDEST_CAPTION_EM * camera.size.em);
  const width = Math.max(...lines.map((line) => textWidth(line, size))) + 1.4 * size;
  const height = (1.25 * lines.length + 0.65) * size;
  const cost = (box) =>
    route.filter((other) => overlap(box, other)).length +
    claimed.filter((other) => overlap(box, other)).length * COVERING_A_MARKER;
  const box = positions(marker.at, width, height, camera).reduce((best, next) =>
    cost(next) < cost(best) ? next : best,
  );
  claimed.push(box);
  const [x, y] = centreOf(box);
  const middleOf = (index) => y + (index - (lines.length - 1) / 2) * 1.25 * size;
  return svg(
    "g",
    { class: "map-caption", "font-size": size },
    svg("rect", { x: box.left, y: box.top, width, height, rx: 0.55 * size }),
    ...lines.map((line, index) => svg("text", { x, y: middleOf(index) }, line)),
  );
}

function positions([x, y], width, height, { viewport, size }) {
  const within = (value, extent, limit) => clamp(value, extent / 2 + 4, limit - extent / 2 - 4);
  return SIDES.map(([dx, dy]) => {
    const gap = (dx && dy ? 1.05 : 1.3) * RADIUS_EM * size.em;
    const centre = [
      within(x + dx * (gap + width / 2), width, widthOf(viewport)),
      within(y + dy * (gap + height / 2), height, heightOf(viewport)),
    ];
    return boxAround(centre, width, height);
  });
}
