// Ways to start talking that need no sight: a long press anywhere, or a key.

import { distance } from "../map/geometry.js";

const LONG_PRESS_MS = 900;
const SLACK_PIXELS = 10;

export function watchEyesFree(onTalk) {
  addEventListener("keydown", (event) => {
    const isSpare = [" ", "Enter"].includes(event.key) && !event.target.closest("button, input");
    if (event.key !== "F2" && !isSpare) return;
    event.preventDefault();
    if (!event.repeat) onTalk();
  });
  watchLongPress(onTalk);
}

function watchLongPress(onPress) {
  const listen = (type, handle) => addEventListener(type, handle, { capture: true });
  let start = [0, 0];
  let waiting = 0;
  let hasFired = false;

  listen("pointerdown", ({ clientX, clientY, isPrimary }) => {
    clearTimeout(waiting);
    [start, hasFired] = [[clientX, clientY], false];
    if (!isPrimary) return; // A second finger means a pinch.
    waiting = setTimeout(() => {
      hasFired = true;
      onPress();
    }, LONG_PRESS_MS);
  });
  listen("pointermove", ({ clientX, clientY }) => {
    if (distance(start, [clientX, clientY]) > SLACK_PIXELS) clearTimeout(waiting);
  });
  listen("pointercancel", () => clearTimeout(waiting));

  // Letting go must not also tap whatever happens to be under the finger.
  listen("pointerup", (event) => {
    clearTimeout(waiting);
    if (hasFired) event.stopPropagation();
  });
  listen("click", (event) => {
    if (!hasFired || !event.detail) return;
    hasFired = false;
    event.stopPropagation();
    event.preventDefault();
  });
}
