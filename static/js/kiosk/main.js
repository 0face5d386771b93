// Starts the kiosk page, and connects its controls to the conversation.

import { byId } from "../dom.js";
import { drawIcons } from "../icons.js";
import { Conversation } from "./conversation.js";
import { watchEyesFree } from "./eyes-free.js";
import { Idleness } from "./idleness.js";
import { Notices } from "./notices.js";
import { Screen } from "./screen.js";
import { followSite } from "./site.js";

const page = document.body.dataset;
let latestRelease = page.release;

drawIcons(document);
const screen = new Screen({
  onAsk: (text, caption) => conversation.ask(text, caption),
  onChoose: (what, caption) => conversation.choose(what, caption),
});
const idleness = new Idleness({
  needsWarning: () => !screen.isAtRest,
  onWarning: () => conversation.announce(["still_there"]),
  onIdle: () => {
    if (!notices.isEvacuating) conversation.reset();
    takeUpNewRelease();
  },
});
const conversation = new Conversation(page.socket, screen, () => idleness.restart());
const notices = new Notices(conversation);

followSite(page, {
  onAbout: (about) => {
    screen.showAbout(about);
    latestRelease = about.release;
    takeUpNewRelease();
  },
  onMap: (floors) => screen.showFloors(floors),
  onDirectory: (lists) => screen.showDirectory(lists),
  onNotices: (current) => notices.show(current),
});

// Never while the server is away: the browser's error page would not come back by itself.
function takeUpNewRelease() {
  if (latestRelease === page.release || !idleness.isIdle) return;
  fetch(location.href, { method: "HEAD" }).then(
    ({ ok }) => ok && idleness.isIdle && location.reload(),
    () => idleness.restart(),
  );
}

const onClick = (id, act) => byId(id).addEventListener("click", act);
onClick("talk", () => conversation.talk());
onClick("step-free", () => conversation.toggleStepFree());
onClick("start-over", () => conversation.reset());
onClick("louder", () => conversation.changeVolume(1));
onClick("quieter", () => conversation.changeVolume(-1));
onClick("front-desk", () => conversation.ask(byId("front-desk").dataset.request, ""));

watchEyesFree(() => {
  if (notices.isEvacuating) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  conversation.talk({ withTone: true });
});
addEventListener("pointerdown", () => notices.isEvacuating || conversation.hush());

// The browser's own menu, and anything dragged onto the page, would lead out of the kiosk.
for (const type of ["contextmenu", "dragstart", "dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault());
}
