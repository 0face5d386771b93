// Draws the floor's rows: spaces and labels as the kiosk does, and a dot for each thing to move.

import { svg } from "../dom.js";
import { iconAt } from "../icons.js";
import { boxAround, contains } from "../map/geometry.js";
import { drawLabels } from "../map/labels.js";
import { drawPlan } from "../map/plan.js";
import { middleOf, pointOf } from "./snapping.js";
import { flip } from "./stage.js";

const BELOW_PIN_METRES = 1;

export class Layers {
  #editor;
  #subjects = [];

  constructor(editor) {
    this.#editor = editor;
  }

  /** After every change to the rows. */
  drawGround() {
    const { store, stage, picture } = this.#editor;
    const rooms = new Map(store.rows.space.map((space) => [space.id, space]));
    const places = store.rows.place.flatMap((place) => {
      const room = rooms.get(place.space_id);
      if (room) return { ...place, point: middleOf(room.rings[0]) };
      // A picture has its own lettering beside the pin.
      const isLabelled = place.x !== null && !picture;
      return isLabelled ? { ...place, point: [place.x, place.y - BELOW_PIN_METRES] } : [];
    });
    const spaces = store.rows.space.toSorted((a, b) => a.walled - b.walled);
    const plan = drawPlan({ spaces, places, picture, doors: [], walls: store.rows.wall }, flip);
    this.#subjects = plan.subjects;
    stage.ground.replaceChildren(plan.element);
  }

  draw() {
    const { stage, store, floorId } = this.#editor;
    const inView = (row) =>
      row.x !== null && contains(stage.camera.viewport, boxAround(stage.toScreen(pointOf(row)), 0));
    const dots = ["door", "place", "landing", "kiosk"].flatMap((model) =>
      store.rows[model]
        .filter((row) => row.floor_id === floorId && inView(row))
        .map((row) => this.#dot(model, row)),
    );
    return [...drawLabels(this.#subjects, stage.camera, []), ...dots];
  }

  #dot(model, row) {
    const { stage, store } = this.#editor;
    const look = { look: model, subject: { model, id: row.id } };
    const title = svg("title", null, row.name || row.number || model);
    if (model === "landing") {
      const icon = iconAt(store.find("connector", row.connector_id).kind, [0, 0], 18);
      return stage.handle(pointOf(row), { ...look, radius: 13 }, icon);
    }
    if (model === "kiosk") {
      const arrow = svg("path", { d: "M0-24L8-11H-8Z", transform: `rotate(${row.facing})` });
      return stage.handle(pointOf(row), { ...look, radius: 10 }, arrow, title);
    }
    return stage.handle(pointOf(row), { ...look, radius: 5 }, title);
  }
}
