// Sets a form's x and y by a click on the plan. Where a form has several positions (the ends of
// a link, the landings of a lift), the plan serves the one that was touched last.

import { SiteMap } from "../map/index.js";

const DRAG_PIXELS = 5;

const picker = document.getElementById("position-picker");
const frame = picker.querySelector(".plan-frame");
const form = picker.closest("form");
let shown = null;
let pressedAt = null;

/** The floor, x and y fields that a field is one of, if it is. */
function positionOf(field) {
  const prefix = field?.name?.match(/^(.*[-_]|)(?:floor|x|y)$/)?.[1];
  const [floor, x, y] = ["floor", "x", "y"].map((name) => form.elements[prefix + name]);
  return floor && x && y ? { floor, x, y } : null;
}

async function show(fields) {
  if (!fields || (shown?.floor === fields.floor && shown.id === fields.floor.value)) return;
  shown?.map?.destroy();
  const current = { ...fields, id: fields.floor.value };
  shown = current;
  const response =
    current.id && (await fetch(picker.dataset.url.replace("/0/", `/${current.id}/`)));
  const plan = response?.ok ? await response.json() : { floors: [] };
  if (shown !== current) return;
  picker.hidden = !plan.floors.length;
  current.map = new SiteMap(frame, plan);
  mark();
}

function mark() {
  const point = [shown.x.valueAsNumber, shown.y.valueAsNumber];
  const markers = point.some(Number.isNaN) ? [] : [{ kind: "destination", point }];
  shown.map.browse({ scenes: new Map([[Number(shown.id), { markers }]]) });
}

frame.addEventListener("pointerdown", (event) => {
  pressedAt = event;
});

frame.addEventListener("pointerup", ({ target, clientX, clientY }) => {
  const plan = target.closest("svg")?.firstElementChild;
  const moved = Math.hypot(clientX - pressedAt?.clientX, clientY - pressedAt?.clientY);
  if (!plan || !(moved < DRAG_PIXELS)) return;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plan.getScreenCTM().inverse());
  shown.x.value = x.toFixed(2);
  shown.y.value = (-y).toFixed(2); // The screen's y grows southwards.
  mark();
});

for (const type of ["focusin", "change"]) {
  form.addEventListener(type, ({ target }) => show(positionOf(target)));
}
show([...form.elements].map(positionOf).find(Boolean));
