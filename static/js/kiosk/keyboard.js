// The on-screen keyboard. Its keys are left out of the tab order: who can tab has real ones.

import { button, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { icon } from "../icons.js";

export function drawKeyboard(container, field) {
  const edit = (text, from = field.selectionStart) => {
    if (field.value.length + text.length > field.maxLength) return;
    field.setRangeText(text, from, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const erase = () => edit("", Math.max(Math.min(field.selectionStart, field.selectionEnd - 1), 0));
  const key = (attributes, onPress, face) =>
    button({ class: "key", tabindex: -1, ...attributes }, onPress, face);

  // Translators: the rows of the on-screen keyboard.
  const rows = gettext("1234567890 qwertyuiop asdfghjkl' zxcvbnm-.")
    .split(" ")
    .map((letters) => [...letters].map((letter) => key(null, () => edit(letter), letter)));
  rows.at(-1).push(key({ "aria-label": gettext("Delete") }, erase, icon("erase")));
  rows.push([key({ class: "key space" }, () => edit(" "), gettext("Space"))]);
  container.replaceChildren(...rows.map((keys) => html("div", null, ...keys)));
  container.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the caret.
}
