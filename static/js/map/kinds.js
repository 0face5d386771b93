// How each kind of place looks. Staff write categories in their own words; the first match wins.

const LOOKS = [
  [/restroom|toilet|washroom|bathroom|lavator|\bwc\b/, "comfort", "restroom"],
  [/\bcaf[eé]|coffee|restaurant|canteen|food|kitchen|dining|vending/, "food", "cup"],
  [/reception|information|front desk|help desk/, "service", "info"],
  [/first aid|emergency|clinic|medical|pharmac|health|\bward\b/, "care", "medical"],
  [/\bshop|bookstore|bookshop/, "food", "shop"],
  [/entrance|\bexit\b/, "service", "door"],
  [/library|study|reading/, "gathering", "book"],
  [/\blab(s|orator\w+)?\b|workshop/, "lab", "flask"],
  [/lecture|auditorium|class|seminar|meeting|conference|theat/, "gathering", "screen"],
  [/office/, "office", null],
];
const PLAIN = [null, "plain", null];

export const CONNECTORS = ["lift", "stairs", "escalator", "ramp"];

/** A tint, which map.css turns into colours, and an icon's name or null. */
export function lookOf(place) {
  const words = (place.category || place.name).toLowerCase();
  const [, tint, icon] = LOOKS.find(([pattern]) => pattern.test(words)) ?? PLAIN;
  return { tint, icon };
}
