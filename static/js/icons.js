// Line icons on a 24 × 24 grid, drawn in the current text colour.

import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  alert: "M12 3 22 20H2zM12 10v4.5M12 17.3v.2",
  book: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
  clock: `${ring(12, 12, 9)}M12 7v5l3.5 2`,
  cup: "M4 9h13v6a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5zM17 10.5h1.5a2.75 2.75 0 0 1 0 5.5H17M8.5 3v3M12.5 3v3",
  door: "M6 21V3h12v18M3 21h18M14.5 12v.5",
  escalator: "M4 20h4L19 9h1a2 2 0 0 0 0-4h-3L6 16H4a2 2 0 0 0 0 4M4 10l5-5M5.5 5H9v3.5",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  flask: "M9 3h6M10 3v6.5L4.5 19a1.3 1.3 0 0 0 1.2 2h12.6a1.3 1.3 0 0 0 1.2-2L14 9.5V3M7 15h10",
  floors: "M12 3.5 21.5 9 12 14.5 2.5 9zM2.5 14.5 12 20l9.5-5.5",
  info: `${ring(12, 12, 9)}M12 11v6M12 7.3v.2`,
  lift: "M5 2.5h14v19H5zM9 10l3-3.5 3 3.5M9 14l3 3.5 3-3.5",
  medical: "M9 3.5h6V9h5.5v6H15v5.5H9V15H3.5V9H9z",
  microphone: "M9 5.5a3 3 0 0 1 6 0v6a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5v4",
  next: "M4 12h16M13.5 5.5 20 12l-6.5 6.5",
  ramp: "M2.5 19h19V9z",
  restart: "M4.5 12a8 8 0 1 0 2.6-6L4 9M4 4v5h5",
  restroom: `${ring(6.5, 4.5, 1.5)}${ring(17, 4.5, 1.5)}M4 9h5v6H4zM6.5 15v6M17 9l3.5 8h-7zM17 17v4`,
  screen: "M3 4h18v12H3zM12 16v4M8 20.5h8",
  shop: "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5",
  speaker: "M3 9.5h4L12 5v14l-5-4.5H3zM15.5 9a4 4 0 0 1 0 6M18.5 6a8.3 8.3 0 0 1 0 12",
  stairs: "M3 20h4.5v-5H12v-5h4.5V5H21",
  walk: `${ring(13.5, 4, 1.5)}M12.5 8 11 14l3.5 3v4.5M11 14l-3.5 7.5M7 12l1.5-3 4-1 2.5 4 3 1`,
  wheelchair: `${ring(10, 4, 1.5)}M10 7.5V14h6l2.5 6H21M10 10.5h5M6.8 11a5.2 5.2 0 1 0 7.4 6.3`,
};

/** An icon among text. */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );

/** An icon inside a drawing, centred on a point. */
export const iconAt = (name, [x, y], size) =>
  svg("path", {
    class: "map-icon",
    d: PATHS[name],
    transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`,
  });

/** Draws the icons that a template asks for with data-icon="NAME". */
export function drawIcons(root) {
  for (const slot of root.querySelectorAll("[data-icon]")) slot.prepend(icon(slot.dataset.icon));
}
