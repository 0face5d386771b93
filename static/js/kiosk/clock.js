// The date and time in the site's own time zone, whatever the kiosk's computer is set to.

import { byId } from "../dom.js";

const TICK_MS = 5000;

let ticking = 0;

export function runClock(timeZone) {
  // The browser's locale is the better guide to 12 or 24 hours, if it is in the page's language.
  const { lang } = document.documentElement;
  const locale = navigator.language.startsWith(lang) ? navigator.language : lang;
  const time = new Intl.DateTimeFormat(locale, { timeZone, timeStyle: "short" });
  const date = new Intl.DateTimeFormat(locale, {
    timeZone,
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  const tick = () => {
    byId("time").textContent = time.format();
    byId("date").textContent = date.format();
  };
  tick();
  clearInterval(ticking);
  ticking = setInterval(tick, TICK_MS);
}
