// The QR code of the route on show. It is fetched only when a visitor asks for it.

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";

export function offerCode({ qr_code, phone_link }) {
  byId("code").close();
  byId("code-picture").removeAttribute("src");
  byId("code-help").textContent = phone_link
    ? gettext("Point your phone’s camera at the code to open this route.")
    : gettext("Point your phone’s camera at the code to get the written steps.");
  byId("take-away").hidden = !qr_code;
  byId("take-away").onclick = () => {
    byId("code-picture").src = qr_code;
    byId("code").showModal();
  };
}
