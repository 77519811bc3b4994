import { fitMap, pan, zoomBy } from "./camera.js";
import { choices, choose, select, toggleFollowing, toggleOverlay } from "./choices.js";
import { byId, element, patch } from "./dom.js";
import { toggleLegend } from "./legend.js";
import { toggleTool, usableTools } from "./orders.js";
import { changeLevel, toggleSurface } from "./stage.js";
import { changeSpeed, steer, stepBy, togglePlaying } from "./timeline.js";

/** @typedef {[purpose: string, actions: Record<string, () => void>]} Shortcut */

const help = /** @type {HTMLDialogElement} */ (byId("help"));
const panPixels = 80;

/** @type {Record<string, string>} */
const keyCaps = {
  " ": "Space",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowRight: "→",
};

/** @type {Shortcut[]} */
const standing = [
  ["Play or pause", { " ": togglePlaying }],
  ["Step back, forward", { ",": () => stepBy(-1), ".": () => stepBy(1) }],
  ["Slower, faster", { "[": () => changeSpeed(-1), "]": () => changeSpeed(1) }],
  [
    "First tick, last tick",
    { Home: () => steer({ tick: 0 }), End: () => steer({ tick: Number.MAX_SAFE_INTEGER }) },
  ],
  [
    "Pan, or drag the map",
    {
      ArrowLeft: () => pan(-panPixels, 0),
      ArrowUp: () => pan(0, -panPixels),
      ArrowDown: () => pan(0, panPixels),
      ArrowRight: () => pan(panPixels, 0),
    },
  ],
  [
    "Zoom, or turn the wheel",
    { "-": () => zoomBy(-1), "+": () => zoomBy(1), "=": () => zoomBy(1) },
  ],
  ["Show the whole map", { 0: fitMap }],
  ["Down, up a level", { "<": () => changeLevel(-1), ">": () => changeLevel(1) }],
  ["Surface view", { s: toggleSurface }],
  ["Follow the selection", { f: toggleFollowing }],
  ["Route and approach", { p: () => toggleOverlay("route") }],
  ["Reachability regions", { r: () => toggleOverlay("regions") }],
  ["Wall guard hits", { g: () => toggleOverlay("guardHits") }],
  ["Legend", { l: () => toggleLegend() }],
  ["Filter the panel", { "/": () => byId("filter").focus() }],
  [
    "Drop the tool, or deselect",
    { Escape: () => (choices.tool ? choose({ tool: "", box: null }) : select(null)) },
  ],
  ["This list", { "?": showHelp }],
];

/** @returns {Shortcut[]} */
function allShortcuts() {
  /** @type {Shortcut[]} */
  const tools = usableTools().map(({ name, key, drags }) => [
    `Order: ${name} (${drags ? "drag a box" : "click, or right-click"})`,
    { [key]: () => toggleTool(name) },
  ]);
  return [...standing, ...tools];
}

function showHelp() {
  const rows = allShortcuts().map(([purpose, actions]) => {
    const keys = Object.keys(actions).map((key) =>
      element("kbd", {}, keyCaps[key] ?? (key.length === 1 ? key.toUpperCase() : key)),
    );
    return element("div", {}, element("dt", {}, ...keys), element("dd", {}, purpose));
  });
  patch(byId("shortcuts"), rows);
  help.showModal();
}

/**
 * Whether the control that has the focus has its own use for a key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  const steersItself = target instanceof Element && target.matches("select, [type=range]");
  return steersItself ? key.startsWith("Arrow") : target instanceof HTMLInputElement;
}

/** @param {KeyboardEvent} event */
function obeyKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || help.open) return;
  if (belongsToControl(event)) {
    if (event.key === "Escape" && event.target instanceof HTMLElement) event.target.blur();
    return;
  }

  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = allShortcuts().find(([, actions]) => key in actions)?.[1][key];
  if (!action) return;

  event.preventDefault();
  action();
}

export function startShortcuts() {
  document.addEventListener("keydown", obeyKey);
  byId("show-help").onclick = showHelp;
  byId("close-help").onclick = () => help.close();
}
