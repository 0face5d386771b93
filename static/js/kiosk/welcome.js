// The site's own part of the screen: its name and look, examples, shortcuts and today's events.

import { button, byId, html } from "../dom.js";
import { addressOf, quoted, titled } from "./answer.js";
import { runClock } from "./clock.js";
import { emblem, goTo } from "./rows.js";

export function showSite(about, actions) {
  document.title = byId("site-name").textContent = about.site;
  document.documentElement.style.setProperty("--brand", about.colour);
  byId("logo").hidden = !about.logo;
  if (about.logo) byId("logo").src = about.logo;
  runClock(about.time_zone);

  fillList("examples", about.examples, (text) =>
    button(null, () => actions.onAsk(text), quoted(text)),
  );
  fillList("shortcuts", about.shortcuts, ({ label, request, symbol }) =>
    button({ class: "button" }, () => actions.onAsk(request), emblem(symbol), label),
  );
  fillList("events", about.events, ({ when, place }) =>
    button(
      { class: "event" },
      () => goTo(place, actions),
      html("span", { class: "event-time" }, when),
      titled(place.label, place.name || addressOf(place)),
    ),
  );
  byId("today").hidden = about.events.length === 0;
}

function fillList(id, items, draw) {
  byId(id).replaceChildren(...items.map((item) => html("li", null, draw(item))));
}
