// Takes turns with the visitor: idle → opening → listening → thinking → speaking → idle.
// Every turn begins by silencing the voice and closing the microphone, so the two never overlap.

import { Connection } from "./connection.js";
import { Microphone } from "./microphone.js";
import { Voice } from "./voice.js";

const VOLUME_STEPS = { louder: 1, quieter: -1 };

export class Conversation {
  #screen;
  #connection;
  #microphone;
  #voice;
  #activity = "idle";
  #askedBy = "touch"; // Or "voice" after a tap, or "follow-up" when the kiosk listened by itself.
  #stepFree = false;

  constructor(socketPath, screen) {
    const context = new AudioContext();
    this.#screen = screen;
    this.#microphone = new Microphone(context);
    this.#voice = new Voice(context);
    this.#connection = new Connection(socketPath, {
      onReady: () => this.#connected(),
      onLost: () => screen.showConnected(false),
      onPartial: (text) => this.#activity === "listening" && screen.showWords(text),
      onAnswer: (answer) => this.#answered(answer),
      onError: (message) => this.#failed(message),
    });
  }

  /** The talk button: starts listening, or ends it early. */
  talk() {
    if (this.#activity === "opening") {
      this.#begin("idle");
    } else if (this.#activity === "listening") {
      this.#begin("thinking");
      this.#connection.send({ type: "stop" });
    } else {
      this.#listen("voice");
    }
  }

  ask(text) {
    this.#request({ type: "text", text });
  }

  /** `{choice: index}` for a button, `{place: id}` for a room on the map. */
  choose(what) {
    this.#request({ type: "choose", ...what });
  }

  toggleStepFree() {
    this.#setStepFree(!this.#stepFree);
    this.#request({ type: "step_free", on: this.#stepFree });
  }

  hush() {
    if (this.#activity === "speaking") this.#begin("idle");
  }

  reset() {
    this.#begin("idle");
    this.#connection.reset();
    this.#forgetVisitor();
  }

  #request(frame) {
    this.#askedBy = "touch";
    this.#begin("thinking");
    this.#connection.request(frame);
  }

  #listen(askedBy) {
    this.#askedBy = askedBy;
    this.#begin("opening");
    this.#microphone.open({
      onSound: (pcm, level) => this.#heard(pcm, level),
      onFailure: (message) => this.#failed(message),
    });
  }

  // The visitor is told to speak only once sound flows, so that the first syllable is in it.
  #heard(pcm, level) {
    if (this.#activity === "opening") {
      this.#connection.request({ type: "listen", rate: this.#microphone.rate });
      this.#show("listening");
    }
    this.#connection.send(pcm);
    this.#screen.showLevel(level);
  }

  async #answered(answer) {
    if (this.#activity !== "listening" && this.#activity !== "thinking") return;
    const isSilence = answer.outcome === "no_speech";
    // Silence after a question means that the visitor is reading the choices.
    if (isSilence && this.#askedBy === "follow-up") return this.#begin("idle");

    this.#begin("speaking");
    this.#setStepFree(answer.step_free);
    this.#voice.changeVolume(VOLUME_STEPS[answer.action] ?? 0);
    if (answer.action === "reset") this.#forgetVisitor();
    else if (isSilence) this.#screen.showNotice(answer.reply);
    else this.#screen.showAnswer(answer);

    if (!(await this.#voice.say(answer.speech))) return;
    if (answer.listen_again && this.#askedBy === "voice") this.#listen("follow-up");
    else this.#show("idle");
  }

  #failed(message) {
    this.#begin("idle");
    this.#screen.showNotice(message);
  }

  // A new socket is a new conversation, but this visitor still cannot use stairs.
  #connected() {
    this.#screen.showConnected(true);
    if (this.#stepFree) {
      this.#connection.request({ type: "step_free", on: true }, { wantsReply: false });
    }
  }

  #forgetVisitor() {
    this.#setStepFree(false);
    this.#voice.resetVolume();
    this.#screen.showWelcome();
  }

  #setStepFree(on) {
    this.#stepFree = on;
    this.#screen.showStepFree(on);
  }

  #begin(activity) {
    this.#voice.stop();
    this.#microphone.close();
    this.#screen.showNotice(null);
    this.#show(activity);
  }

  #show(activity) {
    this.#activity = activity;
    this.#screen.showActivity(activity);
  }
}
