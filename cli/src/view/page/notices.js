// Toasts, the banner, and the curtain that stands for loading or a lost connection.

/** @import { Entity, Update } from "./protocol.js" */
import { byId, element, onActivate, patch, setText } from "./dom.js";
import { model } from "./model.js";

const toastMilliseconds = 10_000;
const modeNames = { replay: "replay", report: "desync report", match: "live" };

/**
 * At most one of each kind, so a flood of alerts only raises the count on one toast.
 * @type {Map<string, {text: string, entity: Entity, count: number, timer: number}>}
 */
const toasts = new Map();

let alertsSeen = 0;

/** @type {number | undefined} Unknown until the lines from before this tab have come. */
let linesSeen;

/**
 * @param {string} kind
 * @param {string} text
 * @param {Entity} entity
 * @param {number} count
 */
function raise(kind, text, entity, count) {
  const old = toasts.get(kind);
  clearTimeout(old?.timer);

  const timer = setTimeout(() => dismiss(kind), toastMilliseconds);
  toasts.set(kind, { text, entity, timer, count: count && count + (old?.count ?? 0) });
  showToasts();
}

/** @param {string} kind */
function dismiss(kind) {
  clearTimeout(toasts.get(kind)?.timer);
  toasts.delete(kind);
  showToasts();
}

function showToasts() {
  const nodes = [...toasts].map(([kind, { text, entity, count }]) =>
    element(
      "div",
      { class: `toast ${kind}`, role: "alert", "data-key": kind },
      element("span", {}, count > 1 ? `${count} alerts. Latest: ${text}` : text),
      ...(entity === null ? [] : [element("button", { "data-entity": entity }, "Show")]),
      element("button", { "data-dismiss": kind, "aria-label": "Dismiss" }, "×"),
    ),
  );
  patch(byId("toasts"), nodes);
}

/** @param {Update} update */
export function hearNews({ alerts, lines }) {
  if (alerts && alerts.count > alertsSeen) {
    raise("alert", alerts.text, alerts.entity, alerts.count - alertsSeen);
    alertsSeen = alerts.count;
  }
  if (!lines) return;

  const fresh = lines.filter(({ number }) => number > (linesSeen ?? Infinity));
  const latest = fresh.findLast(({ kind }) => kind !== "info");
  if (latest) raise("line", latest.text, null, 0);
  linesSeen = lines.at(-1)?.number ?? 0;
}

export function forgetNews() {
  alertsSeen = 0;
  linesSeen = undefined;
}

/**
 * @param {string} title
 * @param {string} text
 */
export function drawCurtain(title, text) {
  setText("curtain-title", title);
  setText("curtain-text", text);
  byId("curtain").hidden = false;
}

export function showHeader() {
  const { about, clock, map } = model.parts;
  if (!about || !clock) return;

  document.title = `${about.title} · ${about.game}`;
  document.body.dataset.mode = about.mode;
  document.body.classList.toggle("mapless", map === null);
  setText("game", about.game);
  setText("title", about.title);
  setText("mode", modeNames[about.mode]);
  byId("mode").hidden = false;

  const warning = clock.problem || about.warning;
  setText("banner", warning);
  byId("banner").hidden = !warning;
  byId("banner").classList.toggle("problem", clock.problem !== "");

  if (map === undefined) drawCurtain("Loading", warning || "Waiting for the first picture.");
  else byId("curtain").hidden = true;
}

export function startNotices() {
  onActivate("dismiss", dismiss);
}
