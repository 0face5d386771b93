// Plays a reply sentence by sentence, fetching each one while the one before is heard.

import { clamp } from "../map/geometry.js";
import { fetchJson } from "./site.js";

const VOLUMES = [0.15, 0.3, 0.5, 0.75, 1];
const USUAL_VOLUME = 2;
const PAUSE_SECONDS = 0.2;
const TONE_SECONDS = 0.15;

export class Voice {
  #context;
  #output;
  #onSentence;
  #volume = USUAL_VOLUME;
  #reply = null;

  constructor(context, onSentence) {
    this.#context = context;
    this.#onSentence = onSentence;
    this.#output = new GainNode(context, { gain: VOLUMES[USUAL_VOLUME] });
    this.#output.connect(context.destination);
  }

  /** From just above 0 to 1. */
  get volume() {
    return (this.#volume + 1) / VOLUMES.length;
  }

  /**
   * Says the sentences at `addresses`, and then the server's `prompts`, given by name.
   * Resolves to true once everything has been said, or to false if it was stopped.
   */
  async say(addresses, prompts = []) {
    this.stop();
    this.#reply = new AbortController();
    const { signal } = this.#reply;
    this.#context.resume();
    let playing = null;
    for await (const address of sentences(addresses, prompts, signal)) {
      const [sound] = await Promise.all([this.#fetch(address, signal), playing]);
      if (signal.aborted) return false;
      if (addresses.includes(address)) this.#onSentence();
      playing = sound && this.#play(sound, playing ? PAUSE_SECONDS : 0, signal);
    }
    await playing;
    return !signal.aborted;
  }

  /** A short note, which fades so that it ends without a click. */
  tone(frequency) {
    const end = this.#context.currentTime + TONE_SECONDS;
    const note = new OscillatorNode(this.#context, { frequency });
    const fade = new GainNode(this.#context, { gain: 0.6 });
    fade.gain.setTargetAtTime(0, end - TONE_SECONDS / 3, TONE_SECONDS / 12);
    note.connect(fade).connect(this.#output);
    note.start();
    note.stop(end);
    return new Promise((resolve) => {
      note.addEventListener("ended", () => resolve(fade.disconnect()));
    });
  }

  stop() {
    this.#reply?.abort();
  }

  changeVolume(steps) {
    this.#volume = clamp(this.#volume + steps, 0, VOLUMES.length - 1);
    this.#output.gain.value = VOLUMES[this.#volume];
  }

  resetVolume() {
    this.changeVolume(USUAL_VOLUME - this.#volume);
  }

  async #fetch(address, signal) {
    try {
      const response = await fetch(address, { signal });
      return await this.#context.decodeAudioData(await response.arrayBuffer());
    } catch {
      return null; // The reply is on the screen, so a sentence without sound is skipped.
    }
  }

  #play(buffer, pause, signal) {
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#output);
    source.start(this.#context.currentTime + pause);
    return new Promise((resolve) => {
      source.addEventListener("ended", resolve);
      signal.addEventListener("abort", () => resolve(source.stop()));
    });
  }
}

async function* sentences(addresses, prompts, signal) {
  yield* addresses;
  for (const name of prompts) yield* (await fetchJson(`say/${name}.json`, signal))?.speech ?? [];
}
