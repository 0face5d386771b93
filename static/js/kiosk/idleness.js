// Clears the screen for the next visitor, after a warning that lets this one keep it.

import { byId } from "../dom.js";
import { fill, gettext } from "../i18n.js";

const QUIET_SECONDS = 60;
const WARNING_SECONDS = 20;

export class Idleness {
  #handlers;
  #dialog = byId("still-there");
  #ticking = 0;
  #remaining = 0;

  /** `handlers.needsWarning()` says whether a visitor would lose anything by `onIdle()`. */
  constructor(handlers) {
    this.#handlers = handlers;
    for (const type of ["pointerdown", "click", "input", "keydown", "wheel"]) {
      addEventListener(type, () => this.restart(), { passive: true, capture: true });
    }
    this.#dialog.addEventListener("click", () => this.#dialog.close());
    this.#dialog.addEventListener("keydown", (event) => {
      event.preventDefault(); // The key would go on to press whatever gets the focus back.
      this.#dialog.close();
    });
  }

  /** Whether nobody has been here since the screen was last cleared. */
  get isIdle() {
    return this.#remaining === 0;
  }

  restart() {
    clearInterval(this.#ticking);
    this.#remaining = QUIET_SECONDS + WARNING_SECONDS;
    this.#ticking = setInterval(() => this.#tick(), 1000);
  }

  #tick() {
    this.#remaining -= 1;
    if (this.isIdle) {
      clearInterval(this.#ticking);
      this.#handlers.onIdle();
    } else if (this.#remaining <= WARNING_SECONDS && this.#handlers.needsWarning()) {
      this.#warn();
    }
  }

  #warn() {
    const warning = gettext("This screen will be cleared in %(seconds)s s.");
    byId("countdown").textContent = fill(warning, { seconds: this.#remaining });
    if (this.#dialog.open) return;
    this.#dialog.showModal();
    this.#handlers.onWarning();
  }
}
