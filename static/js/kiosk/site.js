// Keeps the page's copy of the site current: its name, its examples and its map.

import { Socket } from "./socket.js";

const RETRY_MS = 3000;

/** Calls `onSite(about, floors)` at the start, after each change and after each reconnection. */
export function followSite(addresses, onSite) {
  let latest = null;

  async function refresh() {
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    const responses = [addresses.about, addresses.map].map((address) => load(address, signal));
    const site = await Promise.all(responses).catch(() => null);
    if (signal.aborted) return;
    if (site) onSite(...site);
    else setTimeout(() => signal.aborted || refresh(), RETRY_MS);
  }

  async function load(address, signal) {
    const response = await fetch(address, { signal });
    // Staff have removed this kiosk, or given it another address.
    if (response.status === 404) location.replace(addresses.home);
    return response.json();
  }

  new Socket(`${addresses.socket}updates/`, { onOpen: refresh, onFrame: refresh });
}
