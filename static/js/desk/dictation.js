// A button that records one request: a press starts it, and another ends it.

import { Microphone } from "../kiosk/microphone.js";

const LONGEST_MS = 20_000;

export function dictateWith(button, { onRecording, onFailure }) {
  let microphone;
  let chunks = null;
  let limit;

  function stop() {
    clearTimeout(limit);
    microphone.close();
    button.textContent = "Speak";
    const sound = new Blob(chunks);
    chunks = null;
    return { sound, rate: microphone.rate };
  }

  function start() {
    microphone ??= new Microphone(new AudioContext());
    chunks = [];
    button.textContent = "Stop";
    limit = setTimeout(() => onRecording(stop()), LONGEST_MS);
    microphone.open({
      onSound: (pcm) => chunks.push(pcm),
      onFailure: (message) => {
        stop();
        onFailure(message);
      },
    });
  }

  button.addEventListener("click", () => (chunks ? onRecording(stop()) : start()));
}
