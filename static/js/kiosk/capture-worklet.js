// Runs on the audio thread: packs the microphone's samples into chunks of 16-bit PCM.

const CHUNK_SECONDS = 0.04;
const BYTES_PER_SAMPLE = 2;

class Capture extends AudioWorkletProcessor {
  #length = Math.round(sampleRate * CHUNK_SECONDS);
  #chunk = new DataView(new ArrayBuffer(this.#length * BYTES_PER_SAMPLE));
  #filled = 0;
  #energy = 0;
  #isWanted = true;

  constructor() {
    super();
    // The page's only message is that it has stopped listening.
    this.port.onmessage = () => {
      this.#isWanted = false;
    };
  }

  process([[samples = []]]) {
    for (const sample of samples) {
      const clipped = Math.max(-1, Math.min(1, sample));
      this.#chunk.setInt16(this.#filled * BYTES_PER_SAMPLE, clipped * 0x7fff, true);
      this.#energy += clipped * clipped;
      this.#filled += 1;
      if (this.#filled === this.#length) this.#flush();
    }
    return this.#isWanted;
  }

  #flush() {
    this.port.postMessage({ pcm: this.#chunk.buffer, rms: Math.sqrt(this.#energy / this.#length) });
    this.#filled = 0;
    this.#energy = 0;
  }
}

registerProcessor("capture", Capture);
