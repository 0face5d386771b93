// Keeps the page's copy of the site current. Addresses are relative to the kiosk's own page.

import { Socket } from "./socket.js";

const RETRY_MS = 3000;
const REFRESH_MS = 60_000; // Today's events change as time passes.

/** Null if the server cannot be reached, or refuses. */
export const fetchJson = (address, signal) =>
  fetch(address, { signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

/** `handlers` has onAbout(about), onMap(map), onDirectory(lists) and onNotices(notices). */
export function followSite({ socket, home }, { onAbout, onMap, onDirectory, onNotices }) {
  const parts = { "about.json": onAbout, "map.json": onMap, "directory.json": onDirectory };
  const known = new Map();
  let latest = null;
  let next = 0;

  async function refresh(addresses = Object.keys(parts)) {
    clearTimeout(next);
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    const texts = await Promise.all(addresses.map((one) => load(one, signal))).catch(() => null);
    if (signal.aborted) return;
    if (texts) next = setTimeout(() => refresh(["about.json"]), REFRESH_MS);
    else next = setTimeout(() => refresh(), RETRY_MS);
    for (const [index, text] of texts?.entries() ?? []) deliver(addresses[index], text);
  }

  // What has not changed is not drawn again under a visitor's finger.
  function deliver(address, text) {
    if (known.get(address) === text) return;
    known.set(address, text);
    parts[address](JSON.parse(text));
  }

  async function load(address, signal) {
    const response = await fetch(address, { signal });
    // Staff have removed this kiosk, given it another address, or unpaired this screen.
    if (response.status === 404) location.replace(home);
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }

  new Socket(`${socket}updates/`, {
    onOpen: () => {
      onNotices([]); // The server now sends those that still hold.
      refresh();
    },
    onFrame: (frame) => (frame.type === "notices" ? onNotices(frame.notices) : refresh()),
  });
}
