// The microphone, which is open only while the kiosk listens.

const QUIETEST_DB = -55;
const LOUDEST_DB = -15;

// The recogniser hears better without the browser's filters, and the kiosk is silent meanwhile.
const CONSTRAINTS = { audio: { echoCancellation: false, noiseSuppression: false } };

export class Microphone {
  #context;
  #worklet;
  #use = null;

  /** The context must run at the device's own rate, as Firefox accepts no other. */
  constructor(context) {
    this.#context = context;
    this.#worklet = context.audioWorklet?.addModule(new URL("capture-worklet.js", import.meta.url));
  }

  get rate() {
    return this.#context.sampleRate;
  }

  /** The name of the prompt that says why it cannot be opened, if that is known beforehand. */
  async obstacle() {
    if (!isSecureContext) return "insecure";
    const devices = await navigator.mediaDevices.enumerateDevices();
    if (!devices.some(({ kind }) => kind === "audioinput")) return "no_microphone";
    const { state } = await navigator.permissions.query({ name: "microphone" });
    return state === "denied" ? "not_allowed" : null;
  }

  /** Calls `onSound(pcm, level)` until `close`, or `onFailure(prompt)` once, by name. */
  async open({ onSound, onFailure }) {
    this.close();
    this.#use = new AbortController();
    const { signal } = this.#use;
    const fail = (error) => signal.aborted || onFailure(explain(error));
    try {
      await this.#worklet;
      const [track] = (await navigator.mediaDevices.getUserMedia(CONSTRAINTS)).getAudioTracks();
      if (signal.aborted) return track.stop();
      signal.addEventListener("abort", () => track.stop());
      track.addEventListener("ended", fail);
      this.#capture(track, onSound, signal);
    } catch (error) {
      fail(error);
    }
  }

  close() {
    this.#use?.abort();
  }

  #capture(track, onSound, signal) {
    const source = this.#context.createMediaStreamSource(new MediaStream([track]));
    const options = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" };
    const capture = new AudioWorkletNode(this.#context, "capture", options);
    capture.port.onmessage = ({ data }) => onSound(data.pcm, levelOf(data.rms));
    source.connect(capture);
    this.#context.resume();
    signal.addEventListener("abort", () => {
      source.disconnect();
      capture.port.onmessage = null;
      capture.port.postMessage("stop");
    });
  }
}

function levelOf(rms) {
  const share = (20 * Math.log10(rms) - QUIETEST_DB) / (LOUDEST_DB - QUIETEST_DB);
  return Math.min(Math.max(share, 0), 1);
}

function explain({ name }) {
  if (!isSecureContext) return "insecure";
  const reasons = { NotAllowedError: "not_allowed", NotFoundError: "no_microphone" };
  return reasons[name] ?? "broken_microphone";
}
