// The floor's rows, and the edits made to them. Each edit is saved at once, in order.

export const add = (model, values, id = -1) => ({ model, id, before: null, after: values });

export const remove = (model, { id, ...values }) => ({ model, id, before: values, after: null });

/** Says what the row held, so that the server refuses it if someone else was quicker. */
export function change(model, row, after) {
  const before = Object.fromEntries(Object.keys(after).map((key) => [key, row[key]]));
  return { model, id: row.id, before, after };
}

const inverse = (changes) =>
  changes.toReversed().map((one) => ({ ...one, before: one.after, after: one.before }));

/** The server's answer, or `{error}`. */
export async function ask(url, options) {
  try {
    const response = await fetch(url, options);
    if (response.ok && !response.redirected) return await response.json();
    return { error: "The server refused this. Reload the page, and sign in if it asks." };
  } catch {
    return { error: "The server cannot be reached, so this was not saved." };
  }
}

export class Store {
  done = [];
  undone = [];
  pending = 0;
  #queue = Promise.resolve();
  #onChange;

  /** Calls `onChange({error, changes})` after every answer. */
  constructor(rows, onChange) {
    this.rows = rows;
    this.#onChange = onChange;
  }

  find(model, id) {
    return this.rows[model].find((row) => row.id === id);
  }

  /** `make()` gives `{changes}` or `{shape}`, once the edits before it have been answered. */
  edit(make) {
    return this.#send(make, (changes) => {
      this.done.push(changes);
      this.undone.length = 0;
    });
  }

  undo = () => this.#revert(this.done, this.undone);
  redo = () => this.#revert(this.undone, this.done);

  // A step that someone else has overtaken is dropped, so that the ones before it can be undone.
  #revert(from, to) {
    const onStored = (changes) => to.push(changes);
    const make = () => from.length && { changes: inverse(from.at(-1)) };
    return this.#send(make, onStored, () => from.pop());
  }

  #send(make, onStored, onAnswered) {
    this.pending += 1;
    const step = async () => {
      const edit = make();
      const answer = edit ? await post(edit) : {};
      if (answer.rows) onAnswered?.();
      if (answer.changes) onStored(answer.changes);
      this.rows = answer.rows ?? this.rows;
      this.pending -= 1;
      this.#onChange(answer);
      return answer;
    };
    this.#queue = this.#queue.then(step, step);
    return this.#queue;
  }
}

const post = (edit) =>
  ask("edit", {
    method: "POST",
    headers: { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value },
    body: JSON.stringify(edit),
  });
