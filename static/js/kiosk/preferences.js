// A visitor's own settings. Each is a class on the root element, which preferences.css acts on.

import { byId } from "../dom.js";

export class Preferences {
  #switches = document.querySelectorAll("[data-preference]");

  constructor(onChange) {
    byId("adjust").addEventListener("click", () => byId("preferences").showModal());
    for (const one of this.#switches) {
      one.addEventListener("click", () => {
        set(one, one.ariaChecked !== "true");
        onChange();
      });
    }
  }

  reset() {
    for (const one of this.#switches) set(one, false);
  }
}

function set(control, isOn) {
  control.ariaChecked = isOn;
  document.documentElement.classList.toggle(`prefers-${control.dataset.preference}`, isOn);
}
