// Builds elements. Strings among the children become text, and are never parsed as markup.

const SVG = "http://www.w3.org/2000/svg";

export const html = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export const byId = (id) => document.getElementById(id);

/** Sets an element's text, and hides the element when there is none. */
export function showText(element, text) {
  element.textContent = text ?? "";
  element.hidden = !text;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value != null) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}
