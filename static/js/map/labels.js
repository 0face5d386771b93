// Upright labels. Each room gets the fullest one that fits in it and touches nothing else.

import { svg } from "../dom.js";
import { iconAt } from "../icons.js";
import { boxAround, centreOf, contains, heightOf, overlap, widthOf } from "./geometry.js";
import { textWidth, wrap } from "./text.js";

const TEXT_SIZES_EM = [0.72, 0.6];
const ICON_EM = 1.15;
const LINE_HEIGHT = 1.2;
const MOST_LINES = 3;
const WALL_GAP_EM = 0.45;
const ICON_OVERHANG = 1.4; // An icon may be this much wider than its room.

/** Returns the labels' elements, and adds their boxes to `taken`. */
export function drawLabels(subjects, camera, taken) {
  const { viewport, scale, size } = camera;
  return subjects.flatMap((subject) => {
    const centre = camera.toScreen(centreOf(subject.room));
    if (!contains(viewport, boxAround(centre, 0))) return [];
    const room = { width: widthOf(subject.room) * scale, height: heightOf(subject.room) * scale };
    for (const layout of layoutsThatFit(subject, room, size.em)) {
      const box = boxAround(centre, layout.width + 2, layout.height + 2);
      if (contains(viewport, box) && !taken.some((other) => overlap(box, other))) {
        taken.push(box);
        return label(subject, layout, centre);
      }
    }
    return [];
  });
}

function* layoutsThatFit(subject, room, em) {
  const [width, height] = [room.width - WALL_GAP_EM * em, room.height - WALL_GAP_EM * em];
  const iconSize = subject.icon ? ICON_EM * em : 0;
  const fitting = function* (text, withIcon) {
    for (const size of text ? TEXT_SIZES_EM.map((share) => share * em) : []) {
      const shrunk = (withIcon * size) / (TEXT_SIZES_EM[0] * em);
      const layout = measure(wrap(text, size, width), size, shrunk);
      const fits = layout.width <= width && layout.height <= height;
      if (fits && layout.lines.length <= MOST_LINES) yield layout;
    }
  };
  if (iconSize) yield* fitting(subject.name, iconSize);
  yield* fitting(subject.name, 0);
  if (iconSize) yield* fitting(subject.number, iconSize);
  if (iconSize && iconSize <= Math.max(room.width, room.height) * ICON_OVERHANG) {
    yield measure([], 0, iconSize);
  }
  yield* fitting(subject.number, 0);
}

const measure = (lines, size, iconSize) => ({
  lines,
  size,
  iconSize,
  width: Math.max(iconSize, ...lines.map((line) => textWidth(line, size))),
  height: iconSize + lines.length * size * LINE_HEIGHT,
});

function label(subject, { lines, size, iconSize, height }, [x, y]) {
  const top = y - height / 2;
  const middleOf = (index) => top + iconSize + (index + 0.5) * size * LINE_HEIGHT;
  return svg(
    "g",
    {
      class: "map-label",
      "data-tint": subject.tint,
      "data-pinned": subject.isPinned ? "" : null,
      "data-place": subject.id,
      "font-size": size,
    },
    iconSize && iconAt(subject.icon, [x, top + iconSize / 2], iconSize),
    ...lines.map((line, index) => svg("text", { x, y: middleOf(index) }, line)),
  );
}
