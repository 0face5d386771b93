// One floor in one SVG element, which can be dragged, pinched and tapped.

import { svg } from "../dom.js";
import { Camera } from "./camera.js";
import { boundsOf, centreOf, turner } from "./geometry.js";
import { watchArrows, watchGestures } from "./gestures.js";
import { drawLabels } from "./labels.js";
import { drawLines } from "./lines.js";
import { drawMarkers } from "./markers.js";
import { drawPlan } from "./plan.js";
import { useFontOf } from "./text.js";

const PAN_EM = 4;

/**
 * @typedef {object} Scene What is shown on top of a floor. Points are in plan metres.
 * @property {number[][][]} [lines] Stretches of a route.
 * @property {{kind: string, point: number[], caption?: string, icon?: string, text?: string}[]}
 *   [markers] `kind` is here, destination, ride, landing, step or problem.
 * @property {Object<number, string>} [highlights] By space id: destination or problem.
 * @property {number[][]} [focus] Points to keep in view. Without any, the whole floor.
 */

export class FloorView {
  #turn;
  #plan;
  #camera;
  #overlay = svg("g");
  #scene = { lines: [], markers: [], highlights: {} };
  #frameRequest = 0;
  #resizing = new ResizeObserver(() => this.#isResized && this.reframe());

  constructor(floor, { facing, title, onPlace, hasControls }) {
    this.#turn = turner(facing);
    this.#plan = drawPlan(floor, this.#turn);
    this.#camera = new Camera(this.#plan.bounds);
    const attributes = { class: "map-view", role: "img", "aria-label": title };
    this.element = svg("svg", attributes, this.#plan.element, this.#overlay);
    watchGestures(this.element, {
      onMove: (...move) => this.#move(move),
      onTap: (target, point) => {
        const id = target.closest("[data-place]")?.dataset.place;
        if (id && onPlace) onPlace(Number(id));
        else if (hasControls) this.#centreOn(point);
      },
    });
    if (hasControls) watchArrows(this.element, (direction) => this.#pan(direction));
    this.#resizing.observe(this.element);
  }

  /** The box that should be in view, in metres as drawn. */
  get wanted() {
    return this.#scene.focus ?? this.#plan.bounds;
  }

  /** @param {Scene} scene */
  setScene({ lines = [], markers = [], highlights = {}, focus = [] }) {
    this.#scene = {
      lines: lines.map((line) => line.map(this.#turn)),
      markers: markers.map((marker) => ({ ...marker, point: this.#turn(marker.point) })),
      focus: focus.length ? boundsOf(focus.map(this.#turn)) : null,
      highlights,
    };
    for (const [id, shape] of this.#plan.shapes) {
      if (highlights[id]) shape.dataset.highlight = highlights[id];
      else delete shape.dataset.highlight;
    }
  }

  /** Undoes any dragging and zooming, and draws. */
  reframe() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    useFontOf(this.element);
    const em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    this.#camera.size = { width, height, em };
    this.#camera.frame(this.#scene.focus);
    this.#draw();
  }

  zoom(factor) {
    this.#move([[0, 0], factor, this.#middle]);
  }

  destroy() {
    this.#resizing.disconnect();
    cancelAnimationFrame(this.#frameRequest);
  }

  // The observer also reports a size that has just been drawn for.
  get #isResized() {
    const { width, height } = this.element.getBoundingClientRect();
    return width !== this.#camera.size.width || height !== this.#camera.size.height;
  }

  get #middle() {
    return centreOf(this.#camera.viewport);
  }

  #centreOn(point) {
    this.#move([this.#middle.map((value, axis) => value - point[axis]), 1, this.#middle]);
  }

  #pan(direction) {
    const pixels = PAN_EM * this.#camera.size.em;
    this.#move([direction.map((share) => share * pixels), 1, this.#middle]);
  }

  #move(move) {
    this.#camera.move(...move);
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = requestAnimationFrame(() => this.#draw());
  }

  // Whatever is placed first keeps its spot: the route, then markers, then labels.
  #draw() {
    const taken = [];
    const lines = drawLines(this.#scene.lines, this.#camera, taken);
    const markers = drawMarkers(this.#scene.markers, this.#camera, taken);
    const labels = drawLabels(this.#plan.subjects.filter(this.#needsLabel), this.#camera, taken);
    this.#plan.element.setAttribute("transform", this.#camera.transform);
    this.#overlay.replaceChildren(...labels, ...lines, ...markers);
  }

  // The destination's marker already names it.
  #needsLabel = (subject) => this.#scene.highlights[subject.space_id] !== "destination";
}
