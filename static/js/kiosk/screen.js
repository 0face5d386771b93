// Everything that the visitor sees. It shows what it is told, and decides nothing.

import { button, byId, html, showText } from "../dom.js";
import { gettext } from "../i18n.js";
import { SiteMap } from "../map/index.js";
import { quoted, showAnswer } from "./answer.js";

const captions = () => ({
  idle: [gettext("Tap and ask"), gettext("Say a place, a person or a room number")],
  opening: [gettext("One moment…"), ""],
  listening: [gettext("Listening…"), gettext("Go ahead and speak")],
  thinking: [gettext("Looking it up…"), ""],
  speaking: [gettext("Speaking…"), gettext("Tap to ask something else")],
});

export class Screen {
  #actions;
  #map = null;
  #answer = {};

  /** `actions` has `onAsk(text)` and `onChoose(what)`. */
  constructor(actions) {
    this.#actions = actions;
    this.showActivity("idle");
  }

  /** Whether nothing of a visit is on show. */
  get isAtRest() {
    const isStepFree = byId("step-free").ariaChecked === "true";
    return document.body.dataset.view === "welcome" && !byId("request").value && !isStepFree;
  }

  showSite({ site, here, examples }, floors) {
    document.title = byId("site-name").textContent = site;
    const example = (text) => button(null, () => this.#actions.onAsk(text), quoted(text));
    byId("examples").replaceChildren(...examples.map((text) => html("li", null, example(text))));
    this.#map?.destroy();
    const onPlace = (place) => this.#actions.onChoose({ place });
    this.#map = new SiteMap(byId("map"), floors, { here, onPlace });
    byId("map").hidden = this.#map.isEmpty;
    this.#showMap();
  }

  showWelcome() {
    byId("request").value = "";
    this.#present("welcome", {});
  }

  showAnswer(answer) {
    this.#present("answer", answer);
  }

  showActivity(activity) {
    document.body.dataset.activity = activity;
    [byId("activity").textContent, byId("partial").textContent] = captions()[activity];
    this.showLevel(0);
  }

  showWords(text) {
    if (text) byId("partial").textContent = quoted(text);
  }

  showLevel(level) {
    byId("talk").style.setProperty("--level", level.toFixed(2));
  }

  showNotice(message) {
    showText(byId("notice"), message);
  }

  showStepFree(on) {
    byId("step-free").ariaChecked = on;
  }

  showConnected(isConnected) {
    byId("offline").hidden = isConnected;
    document.body.dataset.connected = isConnected;
  }

  #present(view, answer) {
    document.body.dataset.view = view;
    this.#answer = answer;
    showAnswer(answer, {
      onChoice: (choice) => this.#actions.onChoose({ choice }),
      onStep: (index) => this.#map?.showStep(answer.route.marks[index], String(index + 1)),
    });
    this.#showMap();
  }

  #showMap() {
    this.#map?.showRoute(this.#answer.route, this.#answer.place);
  }
}
