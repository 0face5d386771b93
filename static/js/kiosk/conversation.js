// Takes turns with the visitor: idle → opening → listening → thinking → speaking → idle.
// Every turn begins by silencing the voice and closing the microphone, so the two never overlap.

import { byId } from "../dom.js";
import { Connection } from "./connection.js";
import { Microphone } from "./microphone.js";
import { Voice } from "./voice.js";

const VOLUME_STEPS = { louder: 1, quieter: -1 };
const MISSES_BEFORE_HELP = 2;
const SPEAK_NOW_HZ = 880;
const FAILURE_HZ = 220;

const prompts = JSON.parse(byId("prompts").textContent);

export class Conversation {
  #screen;
  #connection;
  #microphone;
  #voice;
  #onStir;
  #activity = "idle";
  #askedBy = "touch"; // Or "voice" after a tap, or "follow-up" when the kiosk listened by itself.
  #caption = null;
  #stepFree = false;
  #wantsTone = false;
  #misses = 0;

  /** `onStir()` is called whenever the exchange moves on, which it can do with no touch. */
  constructor(socketPath, screen, onStir) {
    const context = new AudioContext();
    this.#screen = screen;
    this.#onStir = onStir;
    this.#microphone = new Microphone(context);
    this.#voice = new Voice(context, onStir);
    this.#connection = new Connection(socketPath, {
      onReady: () => this.#connected(),
      onLost: () => screen.showConnected(false),
      onPartial: (text) => this.#activity === "listening" && screen.showWords(text),
      onAnswer: (answer) => this.#answered(answer),
      onError: (code, message) => this.#failed(code, message),
    });
    this.#forgetVisitor();
  }

  /** Starts listening, or ends it early. With a tone, this visitor gets one from then on. */
  talk({ withTone = false } = {}) {
    this.#wantsTone ||= withTone;
    if (this.#activity === "opening") {
      this.#begin("idle");
    } else if (this.#activity === "listening") {
      this.#begin("thinking");
      this.#connection.send({ type: "stop" });
    } else {
      this.#listen("voice");
    }
  }

  /** A `caption` is shown in place of the request's own words. */
  ask(text, caption) {
    this.#request({ type: "text", text }, caption);
  }

  /** `{choice: index}` for a button, `{place: id}` for a room on the map or in a list. */
  choose(what, caption) {
    this.#request({ type: "choose", ...what }, caption);
  }

  toggleStepFree() {
    this.#setStepFree(!this.#stepFree);
    this.#request({ type: "step_free", on: this.#stepFree });
  }

  changeVolume(steps) {
    this.#changeVolume(steps);
    this.announce(["volume"]);
  }

  /** Says the server's prompts, by name. A request that is under way is given up. */
  announce(names) {
    if (this.#activity === "listening") this.#connection.send({ type: "stop" });
    this.#microphone.close();
    this.#show("idle");
    this.#voice.say([], names);
  }

  hush() {
    this.#voice.stop();
    if (this.#activity === "speaking") this.#show("idle");
  }

  reset() {
    this.#begin("idle");
    this.#connection.reset();
    this.#forgetVisitor();
  }

  #request(frame, caption) {
    this.#askedBy = "touch";
    this.#caption = caption;
    this.#begin("thinking");
    this.#connection.request(frame);
  }

  #listen(askedBy) {
    this.#askedBy = askedBy;
    this.#caption = null;
    this.#begin("opening");
    let tone = this.#wantsTone ? "due" : "over";
    this.#microphone.open({
      // The tone comes once sound flows, and is itself kept out of the request.
      onSound: async (pcm, level) => {
        if (tone === "over") return this.#heard(pcm, level);
        if (tone === "playing") return;
        tone = "playing";
        await this.#voice.tone(SPEAK_NOW_HZ);
        tone = "over";
      },
      onFailure: (prompt) => this.#failed(prompt),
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
    // Silence after a question means that the visitor is reading the choices.
    if (answer.outcome === "no_speech" && this.#askedBy === "follow-up") return this.#begin("idle");

    this.#begin("speaking");
    this.#present(answer);
    const isMiss = answer.outcome !== "answer" && answer.choices.length === 0;
    this.#misses = isMiss ? this.#misses + 1 : 0;
    const needsHelp = this.#misses >= MISSES_BEFORE_HELP;
    this.#screen.showOtherWays(needsHelp);

    if (!(await this.#voice.say(answer.speech, needsHelp ? ["other_ways"] : []))) return;
    if (answer.listen_again && this.#askedBy === "voice") this.#listen("follow-up");
    else this.#show("idle");
  }

  #present(answer) {
    this.#setStepFree(answer.step_free);
    this.#changeVolume(VOLUME_STEPS[answer.action] ?? 0);
    if (answer.action === "reset") this.#forgetVisitor();
    else if (answer.outcome === "no_speech") this.#screen.showNotice(answer.reply);
    else this.#screen.showAnswer({ ...answer, caption: this.#caption });
  }

  #failed(name, message = prompts[name]) {
    this.#begin("idle");
    this.#screen.showNotice(message);
    this.#screen.showOtherWays(name !== "offline");
    if (name === "offline")
      this.#voice.tone(FAILURE_HZ); // The voice is on the server.
    else this.announce([name]);
  }

  // A new socket is a new conversation, but this visitor still cannot use stairs.
  #connected() {
    this.#screen.showConnected(true);
    if (this.#stepFree) {
      this.#connection.request({ type: "step_free", on: true }, { wantsReply: false });
    }
  }

  #forgetVisitor() {
    this.#misses = 0;
    this.#wantsTone = false;
    this.#setStepFree(false);
    this.#voice.resetVolume();
    this.#screen.showVolume(this.#voice.volume);
    this.#screen.showWelcome();
    this.#microphone.obstacle().then((name) => this.#screen.showObstacle(prompts[name]));
  }

  #changeVolume(steps) {
    this.#voice.changeVolume(steps);
    this.#screen.showVolume(this.#voice.volume);
  }

  #setStepFree(on) {
    this.#stepFree = on;
    this.#screen.showStepFree(on);
  }

  #begin(activity) {
    this.#voice.stop();
    this.#microphone.close();
    this.#screen.showNotice(null);
    this.#screen.showOtherWays(false);
    this.#show(activity);
    if (activity !== "idle") this.#onStir();
  }

  #show(activity) {
    this.#activity = activity;
    this.#screen.showActivity(activity);
  }
}
