// The canvas, where the camera goes by itself, and the controls around them.

import { camera, centreOn, fitMap, isAfar, tilesInView, zoomBy } from "./camera.js";
import { choices, choose, toggleOverlay, topLevel } from "./choices.js";
import { byId, contextOf, setPressed, setText } from "./dom.js";
import { drawDots } from "./dot_layer.js";
import { cellAt, isCovered, model } from "./model.js";
import { drawOverlays, drawWayAhead, selectedPlace } from "./overlay_layer.js";
import { drawTerrain } from "./terrain_layer.js";
import { drawThings } from "./thing_layer.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
const context = contextOf(canvas, { alpha: false });
const overlayNames = /** @type {const} */ (["route", "regions", "guardHits"]);

let isAimed = false;

/** @param {number} now */
export function drawStage(now) {
  if (canvas.width !== camera.width) canvas.width = camera.width;
  if (canvas.height !== camera.height) canvas.height = camera.height;

  context.fillStyle = "#0e1217";
  context.fillRect(0, 0, camera.width, camera.height);
  drawTerrain(context);
  drawWayAhead(context, now);
  drawDots(context);
  drawThings(context, now);
  drawOverlays(context, now);
}

/** @param {number} now */
export function moveCamera(now) {
  if (!model.parts.map || camera.width === 0) return;
  if (!isAimed) aimAtFirst();

  const place = selectedPlace(now);
  if (!place || !(choices.following || choices.revealing)) return;

  const [x, y, z] = place;
  const { left, right, top, bottom } = tilesInView();
  const isInView = left + 2 < x && x < right - 2 && top + 2 < y && y < bottom - 2;
  if (choices.following || !isInView) centreOn(x, y);

  // Whether it is underground shows only once that part of the map has come.
  if (!cellAt(Math.round(x), Math.round(y))) return;
  const needsLevel = choices.level === null ? isCovered(x, y, z) : choices.level !== z;
  if (needsLevel || choices.revealing) {
    choose({ level: needsLevel ? z : choices.level, revealing: false });
  }
}

/** A small map is shown whole, and a large one from close by. */
function aimAtFirst() {
  const { following } = choices;
  isAimed = true;
  fitMap();

  const focus = model.parts.selection?.focus;
  if (isAfar() && focus) {
    camera.zoom = 32;
    centreOn(focus[0], focus[1]);
  }
  choose({ following });
}

function levelInMiddle() {
  return cellAt(Math.round(camera.x), Math.round(camera.y))?.level ?? topLevel();
}

/** @param {number} levels */
export function changeLevel(levels) {
  const level =
    choices.level === null ? levelInMiddle() + Math.max(levels, 0) : choices.level + levels;
  choose({ level: Math.min(Math.max(level, 0), topLevel()), following: false });
}

export function toggleSurface() {
  choose({ level: choices.level === null ? levelInMiddle() : null, following: false });
}

export function showStageControls() {
  byId("levels").hidden = topLevel() === 0;
  setPressed("surface", choices.level === null);
  setText("level", choices.level === null ? "Level" : `Level ${choices.level}`);
  for (const name of overlayNames) setPressed(`overlay-${name}`, choices.overlays[name]);
}

export function startStage() {
  new ResizeObserver(() => {
    camera.width = Math.round(canvas.clientWidth * devicePixelRatio);
    camera.height = Math.round(canvas.clientHeight * devicePixelRatio);
    choose({});
  }).observe(canvas);

  byId("surface").onclick = toggleSurface;
  byId("level-up").onclick = () => changeLevel(1);
  byId("level-down").onclick = () => changeLevel(-1);
  byId("zoom-in").onclick = () => zoomBy(1);
  byId("zoom-out").onclick = () => zoomBy(-1);
  byId("zoom-fit").onclick = fitMap;
  for (const name of overlayNames) byId(`overlay-${name}`).onclick = () => toggleOverlay(name);
}
