// Buttons that stand for a place, a person or a kind of place.

import { button, html } from "../dom.js";
import { icon } from "../icons.js";
import { addressOf, nameOf, titled } from "./answer.js";

export const emblem = (symbol) =>
  html("span", { class: "emblem", "data-tint": symbol.tint }, icon(symbol.icon ?? "pin"));

export const row = (symbol, title, detail, onClick) =>
  button({ class: "button row" }, onClick, emblem(symbol), titled(title, detail));

export const placeRow = ({ place, symbol }, actions) =>
  row(symbol, place.label, addressOf(place), () => goTo(place, actions));

/** A person or an event leads to their room. With no room, the kiosk says what it knows. */
export function goTo(place, { onAsk, onChoose }) {
  if (place.id === null) onAsk(place.label);
  else onChoose({ place: place.id }, place.label === nameOf(place) ? null : place.label);
}
