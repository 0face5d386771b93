// A WebSocket of JSON frames that keeps reconnecting for as long as the page is open.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class Socket {
  #address;
  #handlers;
  #socket;
  #retryMs = FIRST_RETRY_MS;

  /** `handlers` has `onFrame(frame)`, and optionally `onOpen()` and `onClose()`. */
  constructor(path, handlers) {
    this.#address = new URL(path, location.origin.replace(/^http/, "ws"));
    this.#handlers = handlers;
    this.#connect();
  }

  send(data) {
    this.#socket.send(data instanceof ArrayBuffer ? data : JSON.stringify(data));
  }

  /** Starts afresh. Nothing more is heard from the old connection, not even that it closed. */
  reopen() {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#connect();
  }

  #connect() {
    this.#socket = new WebSocket(this.#address);
    this.#socket.onopen = () => {
      this.#retryMs = FIRST_RETRY_MS;
      this.#handlers.onOpen?.();
    };
    this.#socket.onmessage = ({ data }) => this.#handlers.onFrame(JSON.parse(data));
    this.#socket.onclose = () => {
      this.#handlers.onClose?.();
      // The random share keeps a campus of kiosks from returning in the same instant.
      setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random() / 2));
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    };
  }
}
