// The plan editor. A tool has a label, a hint and tap(point, subject), and may have panel(),
// draw(), start(), reset(), undo(), finish() and remove().

import { button, byId } from "../dom.js";
import { Layers } from "./layers.js";
import { CorridorTool, OutlineTool, traceTool } from "./outlining.js";
import { doorTool, entranceTool, kioskTool, landingTool, pinTool } from "./placing.js";
import { RouteTool } from "./route-test.js";
import { SelectTool } from "./selecting.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";

const SPARE_METRES = 3;
const EMPTY_FLOOR = [0, 0, 60, 40];

const data = JSON.parse(byId("editor-data").textContent);
const floorLink = (id) => document.querySelector(`#floors [data-floor="${id}"]`);
const store = new Store(data.rows, onAnswer);
const stage = new Stage(byId("stage"), extent(), {
  draw: () => [...layers.draw(), ...(tool.draw?.() ?? [])],
  onTap(point, subject) {
    say("");
    tool.tap(point, subject);
    refresh();
  },
});
const editor = {
  store,
  stage,
  say,
  refresh,
  floorId: data.floor_id,
  picture: data.picture && { ...data.picture, url: byId("stage").dataset.picture },
  floorName: (id) => floorLink(id)?.textContent,
  isInBuilding: (id) =>
    floorLink(id)?.dataset.building === floorLink(data.floor_id).dataset.building,
  get spaces() {
    return store.rows.space;
  },
};
const layers = new Layers(editor);
const [select, route] = [new SelectTool(editor), new RouteTool(editor)];
const tracers = data.picture
  ? [traceTool(editor, "corridor", "Trace corridor"), traceTool(editor, "room", "Trace room")]
  : [];
const tools = [
  select,
  ...tracers,
  new CorridorTool(editor),
  new OutlineTool(editor),
  ...[doorTool, pinTool, entranceTool, kioskTool].map((make) => make(editor)),
  ...["stairs", "lift", "escalator"].map((kind) => landingTool(editor, kind)),
  route,
];
const buttons = new Map(tools.map((one) => [one, button(null, () => choose(one), one.label)]));
let tool = route.isInUse ? route : (!editor.spaces.length && tracers[0]) || select;

function extent() {
  const corners = data.rows.space.flatMap((space) => space.rings[0]);
  const [west, south, east, north] = data.picture?.bounds ?? EMPTY_FLOOR;
  if (data.picture || !corners.length) corners.push([west, south], [east, north]);
  return corners.flatMap(([x, y]) => [-SPARE_METRES, SPARE_METRES].map((d) => [x + d, y + d]));
}

function choose(next) {
  tool.reset?.();
  tool = next;
  say("");
  refresh();
}

function say(text, isError = false) {
  byId("status").textContent = text;
  byId("status").toggleAttribute("data-error", isError);
}

function onAnswer({ error, changes }) {
  say(error ?? (changes ? "Saved." : ""), Boolean(error));
  layers.drawGround();
  refresh();
}

function refresh() {
  for (const [one, element] of buttons) element.setAttribute("aria-pressed", one === tool);
  byId("hint").textContent = tool.hint;
  byId("panel").replaceChildren(...(tool.panel?.() ?? []));
  byId("undo").disabled = !store.done.length && !tool.points?.length;
  byId("redo").disabled = !store.undone.length;
  byId("stage").setAttribute("aria-busy", store.pending > 0);
  stage.redraw();
}

function undo() {
  if (!tool.undo?.()) store.undo();
  refresh();
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select")) return;
  const shortcuts = { z: event.shiftKey ? store.redo : undo, y: store.redo };
  const keys = {
    Escape: tool.reset,
    Enter: tool.finish,
    Delete: tool.remove,
    Backspace: tool.remove,
  };
  const action =
    event.ctrlKey || event.metaKey ? shortcuts[event.key.toLowerCase()] : keys[event.key];
  if (!action || (event.key === "Enter" && !tool.points.length)) return;
  event.preventDefault();
  action.call(tool);
  refresh();
});
window.addEventListener("beforeunload", (event) => store.pending && event.preventDefault());
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", store.redo);
byId("tools").append(...buttons.values());
layers.drawGround();
tool.start?.();
refresh();
