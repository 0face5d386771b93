// Staff's notices and emergency messages, above everything else on the page.

import { byId, html } from "../dom.js";
import { icon } from "../icons.js";

const banner = ({ kind, message }) =>
  html(
    "div",
    { class: "banner", "data-kind": kind },
    icon(kind === "notice" ? "info" : "alert"),
    html("p", null, message),
  );

/** An evacuation is left to the page, since it takes more than a banner. */
export function showBanners(notices) {
  const gravestFirst = ["emergency", "notice"].flatMap((kind) =>
    notices.filter((notice) => notice.kind === kind),
  );
  byId("notices").replaceChildren(...gravestFirst.map(banner));
}
