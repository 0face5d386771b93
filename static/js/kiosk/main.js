// Starts the kiosk page, and connects its controls to the conversation.

import { byId } from "../dom.js";
import { drawIcons } from "../icons.js";
import { runClock } from "./clock.js";
import { Conversation } from "./conversation.js";
import { watchIdleness } from "./idleness.js";
import { Screen } from "./screen.js";
import { followSite } from "./site.js";

const addresses = document.body.dataset;

const screen = new Screen({
  onAsk: (text) => conversation.ask(text),
  onChoose: (what) => conversation.choose(what),
});
const conversation = new Conversation(addresses.socket, screen);

drawIcons(document);
followSite(addresses, (about, floors) => {
  screen.showSite(about, floors);
  runClock(about.time_zone);
});
watchIdleness({ needsWarning: () => !screen.isAtRest, onIdle: () => conversation.reset() });

byId("talk").addEventListener("click", () => conversation.talk());
byId("step-free").addEventListener("click", () => conversation.toggleStepFree());
byId("start-over").addEventListener("click", () => conversation.reset());
byId("type").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("request").value.trim();
  event.target.reset();
  if (text) conversation.ask(text);
});
addEventListener("pointerdown", () => conversation.hush());

// A long press would open the browser's menu, which leads out of the kiosk.
addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
