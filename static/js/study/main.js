// One prompt of a study: record while the button is held, and send the take that is kept.

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { Microphone } from "../kiosk/microphone.js";

const BYTES_PER_SAMPLE = 2;
// People let go on their last syllable.
const TAIL_MS = 300;

const [form, talk, keep, status] = ["take", "talk", "keep", "status"].map(byId);
const microphone = new Microphone(new AudioContext());
const maxBytes = form.dataset.maxSeconds * microphone.rate * BYTES_PER_SAMPLE;
let chunks = [];
let isHeld = false;
let tail;

function press() {
  if (isHeld) return;
  isHeld = true;
  clearTimeout(tail);
  chunks = [];
  keep.disabled = true;
  status.textContent = gettext("One moment…");
  microphone.open({ onSound, onFailure });
}

function release() {
  if (!isHeld) return;
  isHeld = false;
  tail = setTimeout(finish, TAIL_MS);
}

function onSound(pcm) {
  if ((chunks.length + 1) * pcm.byteLength > maxBytes) {
    return abandon(gettext("That was too long. Please try again, in fewer words."));
  }
  if (chunks.push(pcm) === 1) {
    talk.classList.add("live");
    status.textContent = gettext("Recording. Let go when you have finished.");
  }
}

function onFailure() {
  abandon(
    isSecureContext
      ? gettext("The microphone cannot be used. Allow it in your browser, and try again.")
      : gettext("The microphone needs a secure (HTTPS) connection. Please tell the staff."),
  );
}

function finish() {
  if (!chunks.length) return abandon(gettext("Keep the button held down while you speak."));
  stop(gettext("Recorded. Keep it, or hold the button to try again."));
  keep.disabled = false;
}

function abandon(message) {
  chunks = [];
  stop(message);
}

function stop(message) {
  isHeld = false;
  clearTimeout(tail);
  microphone.close();
  talk.classList.remove("live");
  status.textContent = message;
}

async function send(event) {
  event.preventDefault();
  keep.disabled = true;
  try {
    const response = await fetch(`${form.action}?rate=${microphone.rate}`, {
      method: "POST",
      headers: { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value },
      body: new Blob(chunks, { type: "application/octet-stream" }),
    });
    if (response.ok || response.status === 404) location.reload();
    else abandon((await response.json()).error);
  } catch {
    status.textContent = gettext("It could not be sent. Check your connection, and try again.");
    keep.disabled = false;
  }
}

talk.addEventListener("pointerdown", (event) => {
  talk.setPointerCapture(event.pointerId);
  press();
});
talk.addEventListener("keydown", (event) => {
  if ([" ", "Enter"].includes(event.key) && !event.repeat) press();
});
for (const type of ["lostpointercapture", "keyup", "blur"]) talk.addEventListener(type, release);
talk.addEventListener("contextmenu", (event) => event.preventDefault());
form.addEventListener("submit", send);
