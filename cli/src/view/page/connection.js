/** @import { Update, Wish } from "./protocol.js" */

const retryMilliseconds = 1000;

/** @type {WebSocket | undefined} */
let socket;

/**
 * Stays connected, and tries again for as long as the page is open.
 * @param {{opened(): void, updated(update: Update): void, lost(reason: string): void}} listener
 */
export function connect(listener) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";

  socket = new WebSocket(address);
  socket.onopen = () => listener.opened();
  socket.onmessage = (event) => listener.updated(JSON.parse(event.data));
  socket.onclose = (event) => {
    listener.lost(event.reason);
    setTimeout(() => connect(listener), retryMilliseconds);
  };
}

/** @param {Wish} wish */
export function send(wish) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(wish));
}
