// The tick and the selection in the URL, as #tick=120&select=7.

import { choices, select } from "./choices.js";
import { model } from "./model.js";
import { steer } from "./timeline.js";

/** Browsers refuse a page that rewrites its URL much more often. */
const rewriteMilliseconds = 350;

/** @type {number | undefined} */
let timer;

/** @param {string} name */
function numberInAddress(name) {
  const text = new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
  return /^\d{1,15}$/.test(text) ? Number(text) : null;
}

export function obeyAddress() {
  const tick = numberInAddress("tick");
  if (tick !== null) steer({ tick });
  select(numberInAddress("select"), { reveal: true });
}

export function keepAddress() {
  timer ??= setTimeout(() => {
    timer = undefined;
    const { about, clock } = model.parts;
    if (!about || !clock) return;

    const parts = new URLSearchParams();
    if (about.mode !== "match") parts.set("tick", String(clock.tick));
    if (choices.selected !== null) parts.set("select", String(choices.selected));

    const text = parts.toString();
    if (location.hash.slice(1) !== text) history.replaceState(null, "", text ? `#${text}` : ".");
  }, rewriteMilliseconds);
}
