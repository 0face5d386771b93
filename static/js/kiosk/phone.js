// The page that a QR code opens: one route, to read and nothing more.

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { drawIcons } from "../icons.js";
import { SiteMap } from "../map/index.js";
import { showAnswer } from "./answer.js";
import { showBanners } from "./banners.js";

const { answer, colour, facing, notices, map: floors } = JSON.parse(byId("content").textContent);
const map = new SiteMap(byId("map"), floors, { here: { facing }, hasControls: true });

document.documentElement.style.setProperty("--brand", colour);
drawIcons(document);
showBanners(notices);
showAnswer(answer, { onStep: (at) => map.showStep(answer.route.marks[at], String(at + 1)) });
byId("map").hidden = map.isEmpty;
if (answer.route) map.showRoute(answer.route, answer.place, { startCaption: gettext("Start") });
