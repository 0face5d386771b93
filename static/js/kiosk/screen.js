// Everything that the visitor sees. It shows what it is told, and decides nothing.

import { byId, showText } from "../dom.js";
import { gettext } from "../i18n.js";
import { SiteMap } from "../map/index.js";
import { quoted, showAnswer } from "./answer.js";
import { Finder } from "./finder.js";
import { Preferences } from "./preferences.js";
import { offerCode } from "./take-away.js";
import { showSite } from "./welcome.js";

const captions = () => ({
  idle: [gettext("Tap and ask"), gettext("Say a place, a person or a room number")],
  opening: [gettext("One moment…"), ""],
  listening: [gettext("Listening…"), gettext("Go ahead and speak")],
  thinking: [gettext("Looking it up…"), ""],
  speaking: [gettext("Speaking…"), gettext("Tap to ask something else")],
});

const page = document.body.dataset;

export class Screen {
  #actions;
  #finder;
  #preferences = new Preferences(() => this.#showMap());
  #map = null;
  #floors = null;
  #here = null;
  #answer = {};
  #obstacle = null;

  /** `actions` has `onAsk(text, caption)` and `onChoose(what, caption)`. */
  constructor(actions) {
    this.#actions = actions;
    this.#finder = new Finder(actions, {
      onOpen: () => this.#showView("finder"),
      onClose: () => this.#leaveFinder(),
    });
    this.showActivity("idle");
  }

  /** Whether nothing of a visit is on show. */
  get isAtRest() {
    const traces = document.querySelector('[role="switch"][aria-checked="true"], dialog[open]');
    return page.view === "welcome" && !traces;
  }

  showAbout(about) {
    showSite(about, this.#actions);
    if (JSON.stringify(about.here) === JSON.stringify(this.#here)) return;
    this.#here = about.here;
    if (this.#floors) this.showFloors(this.#floors);
  }

  showFloors(floors) {
    this.#floors = floors;
    this.#map?.destroy();
    const onPlace = (place) => this.#actions.onChoose({ place });
    this.#map = new SiteMap(byId("map"), floors, { here: this.#here, onPlace, hasControls: true });
    byId("map").hidden = this.#map.isEmpty;
    this.#showMap();
  }

  showDirectory(lists) {
    this.#finder.setLists(lists);
  }

  showWelcome() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#preferences.reset();
    this.#present("welcome", {});
    document.activeElement?.blur();
  }

  showAnswer(answer) {
    this.#present("answer", answer);
  }

  showActivity(activity) {
    page.activity = activity;
    const [title, hint] = captions()[activity];
    if (activity === "listening") this.#obstacle = null;
    if (activity === "opening") this.#leaveFinder();
    byId("activity").textContent = title;
    byId("partial").textContent = (activity === "idle" && this.#obstacle) || hint;
    this.showLevel(0);
  }

  /** Says on the talk button why the microphone will not work, before anyone has tried it. */
  showObstacle(message) {
    this.#obstacle = message;
    if (page.activity === "idle") this.showActivity("idle");
  }

  showWords(text) {
    if (text) byId("partial").textContent = quoted(text);
  }

  showLevel(level) {
    byId("talk").style.setProperty("--level", level.toFixed(2));
  }

  showVolume(share) {
    byId("volume").value = share;
  }

  showNotice(message) {
    if (message) this.#leaveFinder();
    showText(byId("notice"), message);
  }

  showOtherWays(isOffered) {
    byId("other-ways").hidden = !isOffered;
  }

  showStepFree(on) {
    byId("step-free").ariaChecked = on;
  }

  showConnected(isConnected) {
    byId("offline").hidden = isConnected;
    page.connected = isConnected;
  }

  #present(view, answer) {
    this.#answer = answer;
    this.#finder.clear();
    showAnswer(answer, {
      onChoice: (choice) => this.#actions.onChoose({ choice }),
      onStep: (index) => this.#map?.showStep(answer.route.marks[index], String(index + 1)),
    });
    offerCode(answer);
    byId("announcement").textContent = answer.emergency ? "" : (answer.reply ?? "");
    this.#showView(view);
    this.#showMap();
  }

  #leaveFinder() {
    if (page.view !== "finder") return;
    this.#finder.clear();
    this.#showView(this.#answer.outcome ? "answer" : "welcome");
  }

  // The focus must not be left on something that has gone from the screen.
  #showView(view) {
    const focused = document.activeElement;
    page.view = view;
    if (focused !== document.body && focused?.checkVisibility()) return;
    const heads = { welcome: "welcome", answer: "answer", finder: "finder-title" };
    byId(heads[view]).focus({ preventScroll: true });
  }

  #showMap() {
    this.#map?.showRoute(this.#answer.route, this.#answer.place);
  }
}
