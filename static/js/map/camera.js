// Which part of a floor is in view. Scales are in em a metre, so the map grows with the text.

import { centreOf, clamp, heightOf, widthOf } from "./geometry.js";

const READABLE_SCALE = 0.85; // An ordinary office has room for its name.
const OVERVIEW_SCALE = 0.5; // From here up, the whole floor is worth more than larger rooms.
const LARGEST_SCALE = 4;
const FLOOR_MARGIN_EM = 1;
const FOCUS_MARGIN_EM = 3;

/** The largest scale, in pixels a metre, at which `box` fits into `size`. */
export const scaleToFit = (box, size, margin = 0) =>
  Math.max(
    Math.min(
      (size.width - 2 * margin) / Math.max(widthOf(box), 1),
      (size.height - 2 * margin) / Math.max(heightOf(box), 1),
    ),
    0.01,
  );

export class Camera {
  size = { width: 0, height: 0, em: 16 };
  scale = 1;
  #centre = [0, 0];
  #floor;

  constructor(floorBounds) {
    this.#floor = floorBounds;
  }

  toScreen = ([x, y]) => [
    (x - this.#centre[0]) * this.scale + this.size.width / 2,
    (y - this.#centre[1]) * this.scale + this.size.height / 2,
  ];

  get transform() {
    return `translate(${this.toScreen([0, 0])}) scale(${this.scale})`;
  }

  get viewport() {
    return { left: 0, top: 0, right: this.size.width, bottom: this.size.height };
  }

  /** Shows all of `focus`, and as much of the floor around it as stays readable. */
  frame(focus) {
    const { em } = this.size;
    this.scale = this.#wholeFloorScale;
    if (focus && this.scale < OVERVIEW_SCALE * em) {
      const fitted = scaleToFit(focus, this.size, FOCUS_MARGIN_EM * em);
      this.scale = clamp(fitted, this.scale, READABLE_SCALE * em);
    }
    this.#lookAt(centreOf(focus ?? this.#floor));
  }

  /** Moves by `shift` pixels, and zooms by `factor` around the screen point `anchor`. */
  move(shift, factor, anchor) {
    const before = this.scale;
    this.scale = clamp(before * factor, this.#wholeFloorScale, LARGEST_SCALE * this.size.em);
    const offsets = [anchor[0] - this.size.width / 2, anchor[1] - this.size.height / 2];
    this.#lookAt(
      offsets.map(
        (offset, axis) =>
          this.#centre[axis] + (offset - shift[axis]) / before - offset / this.scale,
      ),
    );
  }

  get #wholeFloorScale() {
    const fitted = scaleToFit(this.#floor, this.size, FLOOR_MARGIN_EM * this.size.em);
    return Math.min(fitted, LARGEST_SCALE * this.size.em);
  }

  // The floor can never be pushed out of sight.
  #lookAt([x, y]) {
    const { left, right, top, bottom } = this.#floor;
    this.#centre = [
      this.#keepWithin(x, left, right, this.size.width),
      this.#keepWithin(y, top, bottom, this.size.height),
    ];
  }

  #keepWithin(value, low, high, pixels) {
    const reach = (pixels / 2 - FLOOR_MARGIN_EM * this.size.em) / this.scale;
    return high - low <= 2 * reach ? (low + high) / 2 : clamp(value, low + reach, high - reach);
  }
}
