// Joins the parts. An update or a choice asks for one frame, which shows whatever has changed.

/** @import { Update, Wish } from "./protocol.js" */
import { keepAddress, obeyAddress } from "./address.js";
import { isAfar, tilesInView } from "./camera.js";
import { choiceEvents, choices, select, topLevel } from "./choices.js";
import { connect, send } from "./connection.js";
import { onActivate } from "./dom.js";
import { applyDots } from "./dot_layer.js";
import { showInspector, startInspector } from "./inspector.js";
import { showLegend, startLegend } from "./legend.js";
import { applyUpdate, clearModel, model } from "./model.js";
import { drawCurtain, forgetNews, hearNews, showHeader, startNotices } from "./notices.js";
import { showTools, startTools } from "./orders.js";
import { openPanel, showPanels, startPanels } from "./panels.js";
import { showRoll } from "./players.js";
import { startPointer } from "./pointer.js";
import { startShortcuts } from "./shortcuts.js";
import { drawStage, moveCamera, showStageControls, startStage } from "./stage.js";
import { forgetChunk, repaintCells } from "./terrain_layer.js";
import { forgetThings } from "./thing_layer.js";
import { showClock, showMarks, startTimeline } from "./timeline.js";

/** The view is asked for in steps of this many tiles, and one step wider on each side. */
const watchStep = 8;

/** @type {[show: () => void, dependsOn: string[]][]} */
const sections = [
  [showHeader, ["about", "clock", "map"]],
  [showClock, ["about", "clock"]],
  [showMarks, ["about", "timeline", "desync"]],
  [showRoll, ["players"]],
  [showLegend, ["map", "desync"]],
  [showTools, ["choices", "about", "tools"]],
  [showStageControls, ["choices", "map"]],
  [showPanels, ["choices", "about", "panels", "players", "lines", "desync"]],
  [showInspector, ["choices", "inspector", "desync"]],
  [keepAddress, ["choices", "clock"]],
];

/** @type {Set<string>} */
let changed = new Set();
let isFrameAsked = false;
let owesReceipt = false;
let hasConnected = false;
let watched = "";
let shownChoices = "";

function askForFrame() {
  if (!isFrameAsked) requestAnimationFrame(drawFrame);
  isFrameAsked = true;
}

function drawFrame() {
  const now = performance.now();
  isFrameAsked = false;
  moveCamera(now);

  const parts = changed;
  changed = new Set();
  if (shownChoices !== JSON.stringify(choices)) parts.add("choices");
  shownChoices = JSON.stringify(choices);

  for (const [show, dependsOn] of sections) {
    if (dependsOn.some((part) => parts.has(part))) show();
  }
  if (model.parts.map) drawStage(now);

  // A hidden tab gets no frames, so it sends no receipt and costs the program nothing.
  watch();
  if (owesReceipt) send({ drawn: {} });
  owesReceipt = false;
  if (now < model.restsAt) askForFrame();
}

function watch() {
  const { left, top, right, bottom } = tilesInView();

  /** @type {(tile: number, outwards: number) => number} */
  const snap = (tile, outwards) => (Math.round(tile / watchStep) + outwards) * watchStep;

  /** @type {Wish} */
  const wish = {
    watch: {
      least: [snap(left, -1), snap(top, -1), 0],
      most: [snap(right, 1), snap(bottom, 1), choices.level ?? topLevel()],
      selected: choices.selected,
      regions: choices.overlays.regions,
      panel: openPanel(),
      filter: choices.filter,
      afar: isAfar(),
    },
  };
  if (watched !== JSON.stringify(wish)) send(wish);
  watched = JSON.stringify(wish);
}

function opened() {
  clearModel();
  applyDots({ box: [0, 0, 0, 0], changes: [] });
  forgetNews();
  watched = "";
  if (!hasConnected) obeyAddress();
  hasConnected = true;
}

/** @param {Update} update */
function updated(update) {
  applyUpdate(update, performance.now());
  hearNews(update);
  if (update.dots) applyDots(update.dots);
  for (const [x, y] of update.chunks ?? []) forgetChunk(x, y);
  repaintCells(update.cells ?? []);
  if (update.chunks || update.cells || update.things || update.gone) forgetThings();

  if (update.desync && model.parts.about?.mode === "report" && choices.selected === null) {
    const first = update.desync.differences.find(({ entity }) => entity !== null);
    select(first?.entity ?? null, { reveal: true });
  }

  for (const part of Object.keys(update)) changed.add(part);
  owesReceipt = true;
  askForFrame();
}

/** @param {string} reason */
function lost(reason) {
  changed.clear();
  drawCurtain(
    "Connection lost",
    reason || "Trying again. If the view command has stopped, run it again for a new URL.",
  );
}

choiceEvents.addEventListener("change", () => {
  forgetThings();
  askForFrame();
});
addEventListener("hashchange", obeyAddress);
onActivate("entity", (entity) => select(Number(entity), { reveal: true }));

startStage();
startPointer();
startTools();
startLegend();
startPanels();
startInspector();
startTimeline();
startNotices();
startShortcuts();
connect({ opened, updated, lost });
