// The fields of the side panel.

import { html } from "../dom.js";

export const SPACE_KINDS = [
  ["corridor", "Corridor or hall"],
  ["room", "Room"],
  ["stairs", "Stairwell"],
  ["lift", "Lift shaft"],
  ["escalator", "Escalator"],
  ["ramp", "Ramp"],
  ["void", "Void or obstacle"],
];

export const nameOf = (row) => [row.number, row.name].filter(Boolean).join(" ");

export function choice(label, options, value, onChange) {
  const select = html(
    "select",
    { "aria-label": label },
    ...options.map(([key, text]) => new Option(text, key)),
  );
  select.value = value;
  select.addEventListener("change", () => onChange(select.value));
  return html("label", null, label, select);
}

/** A tick box, a number or a text, by the type of `value`. */
export function field(label, value, onChange) {
  const [type, property] = {
    boolean: ["checkbox", "checked"],
    number: ["number", "valueAsNumber"],
    string: ["text", "value"],
  }[typeof value];
  const input = html("input", { type, step: type === "number" ? "any" : null });
  input[property] = value;
  input.addEventListener(
    "change",
    () => Number.isNaN(input[property]) || onChange(input[property]),
  );
  return type === "checkbox"
    ? html("label", null, input, ` ${label}`)
    : html("label", null, label, input);
}
