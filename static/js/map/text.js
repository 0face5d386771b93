// Measures and wraps text without asking the page to lay it out.

const MEASURING_SIZE = 100;
const MOST_REMEMBERED = 5000;

const context = document.createElement("canvas").getContext("2d");
const widths = new Map();

/** Takes the font from the element that the text will stand in. */
export function useFontOf(element) {
  context.font = `600 ${MEASURING_SIZE}px ${getComputedStyle(element).fontFamily}`;
}

export function textWidth(text, size) {
  if (!widths.has(text)) {
    if (widths.size >= MOST_REMEMBERED) widths.clear();
    widths.set(text, context.measureText(text).width / MEASURING_SIZE);
  }
  return widths.get(text) * size;
}

/** Breaks at spaces only, so a line with one long word may still be wider than `width`. */
export function wrap(text, size, width) {
  const lines = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer, size) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
