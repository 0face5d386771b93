// The tools that make spaces: from the picture, corner by corner, or along a corridor's middle.

import { button, svg } from "../dom.js";
import { distance, pathOf } from "../map/geometry.js";
import { choice, field, SPACE_KINDS } from "./controls.js";
import { snap } from "./snapping.js";

export function traceTool(editor, kind, label) {
  return {
    label,
    hint: `Click inside a ${kind} to take its outline from the drawing.`,
    tap: (point) => editor.store.edit(() => ({ shape: { kind, points: [point] } })),
  };
}

class SketchTool {
  points = [];

  constructor(editor) {
    this.editor = editor;
  }

  reset() {
    this.points = [];
  }

  tap(point) {
    const { stage } = this.editor;
    const ends = this.points.length ? [this.points.at(-1), this.points[0]] : [];
    const reached = ends.find((end) => distance(end, point) < stage.slack);
    if (reached && this.points.length > 1) this.finish(reached);
    else if (!reached) this.points.push(snap(point, this.snapsTo, ends, stage.slack));
  }

  finish(reached) {
    if (this.points.length < 2) return;
    const shape = this.shape(reached);
    this.reset();
    this.editor.store.edit(() => ({ shape }));
  }

  /** Takes back the last corner. False if there is none. */
  undo() {
    return Boolean(this.points.pop());
  }

  draw() {
    const { stage } = this.editor;
    if (!this.points.length) return [];
    const line = svg("path", { class: "sketch", d: pathOf(this.points.map(stage.toScreen)) });
    return [line, ...this.points.map((point) => stage.handle(point, { radius: 5 }))];
  }

  finishButton() {
    return button(null, () => this.finish(), "Finish");
  }
}

export class OutlineTool extends SketchTool {
  label = "Draw outline";
  hint = "Click each corner, then the last one again. Two opposite corners make a rectangle.";
  #kind = "corridor";

  get snapsTo() {
    return this.editor.spaces;
  }

  shape() {
    const [a, b, third] = this.points;
    return { kind: this.#kind, points: third ? this.points : [a, [b[0], a[1]], b, [a[0], b[1]]] };
  }

  panel() {
    const onChange = (kind) => {
      this.#kind = kind;
    };
    return [choice("Kind", SPACE_KINDS, this.#kind, onChange), this.finishButton()];
  }
}

export class CorridorTool extends SketchTool {
  label = "Draw corridor";
  hint = "Click along its middle, then the last point again. Corridors that touch are joined.";
  snapsTo = [];
  #width = 2;

  shape(reached) {
    const closing = reached === this.points[0] ? [reached] : [];
    return { kind: "corridor", points: [...this.points, ...closing], width: this.#width };
  }

  panel() {
    const onChange = (width) => {
      this.#width = width;
    };
    return [field("Width in metres", this.#width, onChange), this.finishButton()];
  }
}
