// The line of a route, with arrows that show which way to walk.

import { svg } from "../dom.js";
import { along, boxAround, overlap, pathOf } from "./geometry.js";

const WIDTH_EM = 0.55;
const ARROW_SPACING_EM = 2;

/** Returns the lines' elements, and adds the boxes that they cover to `taken`. */
export function drawLines(lines, camera, taken) {
  const { em } = camera.size;
  const width = WIDTH_EM * em;
  return lines.map((metres) => {
    const line = metres.map(camera.toScreen);
    const inView = (spacing) =>
      [...along(line, spacing)].filter(({ point }) =>
        overlap(camera.viewport, boxAround(point, width)),
      );
    taken.push(...inView(width).map(({ point }) => boxAround(point, width)));
    return svg(
      "g",
      { class: "map-route" },
      svg("path", { class: "map-route-edge", d: pathOf(line), "stroke-width": 1.5 * width }),
      svg("path", { class: "map-route-line", d: pathOf(line), "stroke-width": width }),
      ...inView(ARROW_SPACING_EM * em).map((spot) => arrow(spot, width / 4)),
    );
  });
}

const arrow = ({ point, degrees }, r) =>
  svg("path", {
    class: "map-route-arrow",
    d: `M${-r / 2} ${-r}L${r / 2} 0L${-r / 2} ${r}`,
    transform: `translate(${point}) rotate(${degrees})`,
    "stroke-width": 0.65 * r,
  });
