// Turns fingers, the mouse and its wheel into moves and taps.

import { distance } from "./geometry.js";

const TAP_SLACK_PIXELS = 10;
const ZOOM_PER_WHEEL_PIXEL = 0.002;

/** Calls `onMove(shift, factor, anchor)` on a drag or pinch, or `onTap(element, point)`. */
export function watchGestures(surface, { onMove, onTap }) {
  const pointers = new Map();
  let tap = null;

  const pointOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    tap = pointers.size === 1 ? { target: event.target, point: pointOf(event) } : null;
  });

  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    if (tap && distance(tap.point, pointOf(event)) < TAP_SLACK_PIXELS) return;
    tap = null;
    const before = grip(pointers);
    const after = grip(pointers.set(event.pointerId, pointOf(event)));
    const shift = after.centre.map((value, axis) => value - before.centre[axis]);
    onMove(shift, after.spread / before.spread, after.centre);
  });

  surface.addEventListener("pointerup", () => {
    if (tap) onTap(tap.target, tap.point);
    tap = null;
  });

  surface.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));

  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      onMove([0, 0], Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL), pointOf(event));
    },
    { passive: false },
  );
}

/** Arrow keys call `onPan(direction)`, with the way that the map should move. */
export function watchArrows(surface, onPan) {
  const directions = {
    ArrowLeft: [1, 0],
    ArrowRight: [-1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  surface.tabIndex = 0;
  surface.addEventListener("keydown", (event) => {
    if (!directions[event.key]) return;
    event.preventDefault();
    onPan(directions[event.key]);
  });
}

function grip(pointers) {
  const [a, b = a] = pointers.values();
  return { centre: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: distance(a, b) || 1 };
}
