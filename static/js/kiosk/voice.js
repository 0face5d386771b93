// Plays a reply sentence by sentence, fetching each one while the one before is heard.

const VOLUMES = [0.15, 0.3, 0.5, 0.75, 1];
const USUAL_VOLUME = 2;
const PAUSE_SECONDS = 0.2;

export class Voice {
  #context;
  #output;
  #volume = USUAL_VOLUME;
  #reply = null;

  constructor(context) {
    this.#context = context;
    this.#output = new GainNode(context, { gain: VOLUMES[USUAL_VOLUME] });
    this.#output.connect(context.destination);
  }

  /** Resolves to true once everything has been said, or to false if it was stopped. */
  async say(addresses) {
    this.stop();
    this.#reply = new AbortController();
    const { signal } = this.#reply;
    this.#context.resume();
    let playing = null;
    for (const address of addresses) {
      const [sound] = await Promise.all([this.#fetch(address, signal), playing]);
      if (signal.aborted) return false;
      playing = sound && this.#play(sound, playing ? PAUSE_SECONDS : 0, signal);
    }
    await playing;
    return !signal.aborted;
  }

  stop() {
    this.#reply?.abort();
  }

  changeVolume(steps) {
    this.#volume = Math.min(Math.max(this.#volume + steps, 0), VOLUMES.length - 1);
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
