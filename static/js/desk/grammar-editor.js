// Checks a grammar while it is typed, and tries requests on it before it is saved.

import { byId, html } from "../dom.js";
import { dictateWith } from "./dictation.js";
import { LineNumbers } from "./line-numbers.js";

const PAUSE_MS = 400;
const STAGES = { grammar: "Grammar: an exact match", semantic: "Meaning: the closest rule" };
const NO_ANSWER = "The server did not answer. The grammar may be too long, or you are signed out.";

const { grammar, address } = byId("grammar-editor").dataset;
const text = byId("id_text");
const lines = new LineNumbers(text);
const underWay = new Map();

/** Calls `show` with the server's answer, unless the question has been put again meanwhile. */
async function ask(question, extras, show) {
  underWay.get(question)?.abort();
  underWay.set(question, new AbortController());
  const { signal } = underWay.get(question);
  const body = new FormData(text.form);
  for (const [name, value] of Object.entries({ grammar, question, ...extras }))
    body.set(name, value);
  const result = await fetch(address, { method: "POST", body, signal })
    .then((response) => response.json())
    .catch(() => ({ error: NO_ANSWER }));
  if (!signal.aborted) show(result);
}

function showVerdict({ error, line }) {
  byId("verdict").textContent = error ?? "No errors.";
  byId("verdict").classList.toggle("faulty", Boolean(error));
  lines.mark(line);
}

const list = (items) => html("ul", {}, ...items.map((item) => html("li", {}, item)));

function check() {
  ask("check", {}, (result) => {
    showVerdict(result);
    if (!result.rules) return;
    const rules = result.rules.flatMap(({ rule, line, sentences }) => [
      html("h3", {}, `<${rule}>, line ${line}`),
      list(sentences),
    ]);
    byId("samples").replaceChildren(...rules);
  });
}

function review() {
  const message = (kind, words) => html("li", { class: kind }, words);
  byId("warnings").replaceChildren(message("warning", "Checking…"));
  ask("review", {}, ({ error, warnings = [error] }) => {
    const messages = warnings.map((warning) => message("warning", warning));
    if (!messages.length) messages.push(message("success", "No side effects were found."));
    byId("warnings").replaceChildren(...messages);
    byId("warnings").scrollIntoView({ block: "nearest" });
  });
}

function tryOut(request) {
  byId("trial").textContent = "Working…";
  ask("try", request, (result) => byId("trial").replaceChildren(result.error ?? findings(result)));
}

function findings({ heard, stage, rule, variables, score, runners_up: others, reply }) {
  const rows = {
    Heard: heard,
    Stage: STAGES[stage] ?? "No rule is close enough",
    Rule: rule && `<${rule}>`,
    Variables: Object.entries(variables)
      .map(([tag, words]) => `${tag} = ${words}`)
      .join("; "),
    Score: rule && score.toFixed(2),
    "Runners-up": others.map((one) => `<${one.intent}> ${one.score.toFixed(2)}`).join(", "),
    Reply: reply,
  };
  const cells = Object.entries(rows).flatMap(([name, value]) => [
    html("dt", {}, name),
    html("dd", {}, value || "None"),
  ]);
  return html("dl", {}, ...cells);
}

function importFile({ target }) {
  ask("import", { file: target.files[0] }, (result) => {
    target.value = "";
    if (result.error) return showVerdict(result);
    text.value = result.text;
    text.dispatchEvent(new Event("input"));
  });
}

let pause;
for (const field of [text, byId("id_site")]) {
  field.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(check, PAUSE_MS);
  });
}
byId("review").addEventListener("click", review);
byId("import").addEventListener("change", importFile);
byId("try").addEventListener("click", () => tryOut({ request: byId("request").value }));
byId("request").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // It would save the grammar.
  byId("try").click();
});
dictateWith(byId("speak"), {
  onRecording: tryOut,
  onFailure: (message) => byId("trial").replaceChildren(message),
});
check();
