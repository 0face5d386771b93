// The conversation's socket. Holds frames back until the server is ready, and reports only the
// reply to the latest request: the server answers each request once, and in order.

import { Socket } from "./socket.js";

const LONGEST_WAIT_FOR_SERVER_MS = 8000;

export class Connection {
  #handlers;
  #socket;
  #isReady = false;
  #held = [];
  #unanswered = 0;
  #wantsReply = false;
  #patience = 0;

  /** `handlers`: onReady(), onLost(), onPartial(text), onAnswer(answer), onError(code, message). */
  constructor(path, handlers) {
    this.#handlers = handlers;
    this.#socket = new Socket(path, {
      onFrame: (frame) => this.#receive(frame),
      onClose: () => this.#lost(),
    });
  }

  /** Sends a frame that the server replies to. */
  request(frame, { wantsReply = true } = {}) {
    this.#unanswered += 1;
    this.#wantsReply ||= wantsReply;
    this.send(frame);
  }

  /** Sends audio, or another frame that gets no reply of its own. */
  send(data) {
    if (this.#isReady) {
      this.#socket.send(data);
    } else if (this.#held.push(data) === 1) {
      this.#patience = setTimeout(() => this.#giveUp(), LONGEST_WAIT_FOR_SERVER_MS);
    }
  }

  /** Makes the server forget the conversation, and drops any reply that is still to come. */
  reset() {
    const isAwaiting = this.#unanswered > 0;
    this.#forget();
    if (this.#isReady && isAwaiting) {
      this.#isReady = false;
      this.#socket.reopen();
    } else if (this.#isReady) {
      this.#socket.send({ type: "reset" });
    }
  }

  #receive(frame) {
    if (frame.type === "ready") this.#ready();
    else if (frame.type === "partial") this.#handlers.onPartial(frame.text);
    else if (frame.type === "answer" || frame.type === "error") this.#replied(frame);
  }

  #ready() {
    clearTimeout(this.#patience);
    this.#isReady = true;
    this.#handlers.onReady();
    for (const data of this.#held.splice(0)) this.#socket.send(data);
  }

  #replied(frame) {
    this.#unanswered = Math.max(this.#unanswered - 1, 0);
    if (this.#unanswered > 0 || !this.#wantsReply || frame.code === "interrupted") return;
    this.#wantsReply = false;
    if (frame.type === "answer") this.#handlers.onAnswer(frame);
    else this.#handlers.onError(frame.code, frame.message);
  }

  #lost() {
    if (this.#isReady) this.#giveUp();
    this.#isReady = false;
    this.#handlers.onLost();
  }

  #giveUp() {
    const wasAwaited = this.#wantsReply;
    this.#forget();
    if (wasAwaited) this.#handlers.onError("offline");
  }

  #forget() {
    clearTimeout(this.#patience);
    this.#held = [];
    this.#unanswered = 0;
    this.#wantsReply = false;
  }
}
