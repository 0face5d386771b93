// Shows staff's notices, reads the urgent ones aloud, and gives an evacuation the whole screen.

import { byId } from "../dom.js";
import { showBanners } from "./banners.js";

const REPEAT_MS = 40_000; // Longer than the longest message takes to say.

export class Notices {
  #conversation;
  #said = new Set();
  #repeating = 0;

  constructor(conversation) {
    this.#conversation = conversation;
  }

  get isEvacuating() {
    return !byId("evacuation").hidden;
  }

  show(notices) {
    showBanners(notices);
    const urgent = notices.filter(({ kind }) => kind !== "notice");
    const fresh = urgent.filter((notice) => !this.#said.has(JSON.stringify(notice)));
    this.#said = new Set(urgent.map((notice) => JSON.stringify(notice)));
    const evacuations = notices.filter(({ kind }) => kind === "evacuation");
    this.#showEvacuation(evacuations);
    if (evacuations.length) this.#say(evacuations);
    else if (fresh.length) this.#say(fresh);
  }

  #showEvacuation(notices) {
    const [cover, isOn] = [byId("evacuation"), notices.length > 0];
    clearInterval(this.#repeating);
    if (isOn !== this.isEvacuating) this.#conversation.reset();
    byId("evacuation-message").textContent = notices.map(({ message }) => message).join("\n");
    cover.hidden = !isOn;
    for (const part of document.body.children) part.inert = isOn && part !== cover;
    if (!isOn) return;
    cover.focus();
    this.#repeating = setInterval(() => this.#say(notices), REPEAT_MS);
  }

  #say(notices) {
    this.#conversation.announce(notices.map(({ id }) => `notice-${id}`));
  }
}
