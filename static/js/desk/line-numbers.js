// Numbers the lines of a text area, and marks the one that has an error.

import { html } from "../dom.js";

export class LineNumbers {
  #area;
  #numbers = html("span");
  #mark = html("div", { id: "faulty-line", hidden: "" });
  #layer = html("div", { class: "line-numbers", "aria-hidden": true }, this.#numbers, this.#mark);

  constructor(area) {
    this.#area = area;
    const frame = html("div", { class: "numbered" });
    area.replaceWith(frame);
    frame.append(area, this.#layer);
    area.addEventListener("input", () => this.#count());
    area.addEventListener("scroll", () => {
      this.#layer.style.translate = `0 ${-area.scrollTop}px`;
    });
    this.#count();
  }

  mark(line) {
    this.#mark.hidden = !line;
    if (line) this.#mark.style.top = `${line - 1}lh`;
  }

  #count() {
    const lines = this.#area.value.split("\n");
    this.#numbers.textContent = lines.map((_, index) => index + 1).join("\n");
  }
}
