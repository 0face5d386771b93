// Clears the screen for the next visitor, after a warning that lets this one keep it.

import { byId } from "../dom.js";
import { fill, gettext } from "../i18n.js";

const QUIET_SECONDS = 60;
const WARNING_SECONDS = 20;

/** `needsWarning()` says whether a visitor would lose anything by `onIdle()`. */
export function watchIdleness({ needsWarning, onIdle }) {
  const dialog = byId("still-there");
  let ticking = 0;
  let remaining = 0;

  function restart() {
    clearInterval(ticking);
    remaining = QUIET_SECONDS + WARNING_SECONDS;
    ticking = setInterval(tick, 1000);
  }

  function tick() {
    remaining -= 1;
    if (remaining === 0) {
      clearInterval(ticking);
      dialog.close();
      onIdle();
    } else if (remaining <= WARNING_SECONDS && needsWarning()) {
      const warning = gettext("This screen will be cleared in %(seconds)s s.");
      byId("countdown").textContent = fill(warning, { seconds: remaining });
      if (!dialog.open) dialog.showModal();
    }
  }

  for (const type of ["pointerdown", "click", "input", "keydown", "wheel"]) {
    addEventListener(type, restart, { passive: true });
  }
  for (const type of ["click", "keydown"]) dialog.addEventListener(type, () => dialog.close());
}
