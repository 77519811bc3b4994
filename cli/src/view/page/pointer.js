// The mouse, or a finger, on the map.

/** @import { Point } from "./protocol.js" */
import { isAfar, pan, pointUnder, zoomBy } from "./camera.js";
import { choices, choose, select } from "./choices.js";
import { byId, setText } from "./dom.js";
import { cellAt, model } from "./model.js";
import { toolInHand, usableTools, useTool } from "./orders.js";
import { thingsNear } from "./thing_layer.js";

const clickSlackPixels = 4;
const wheelPixelsPerZoom = 60;

/** @type {{x: number, y: number, isPanning: boolean} | undefined} */
let press;
let wheelPixels = 0;

/**
 * The nearest tile inside the map, at the level that is seen there.
 * @param {MouseEvent} event
 * @returns {Point}
 */
function tileUnder(event) {
  const size = model.parts.map?.size ?? [1, 1];
  const [x, y] = pointUnder(event).map((value, axis) =>
    Math.min(Math.max(Math.round(value), 0), size[axis] - 1),
  );
  return [x, y, cellAt(x, y)?.level ?? 0];
}

/** @param {PointerEvent} event */
function begin(event) {
  byId("map").setPointerCapture(event.pointerId);
  if (event.button === 0 && toolInHand()?.drags) {
    choose({ box: { from: tileUnder(event), to: tileUnder(event) } });
  } else {
    press = { x: event.clientX, y: event.clientY, isPanning: false };
  }
}

/** @param {PointerEvent} event */
function move(event) {
  const [x, y] = pointUnder(event).map(Math.round);
  const cell = cellAt(x, y);
  setText("hover", cell ? `${cell.name} at ${x}, ${y}, ${cell.level}` : "");

  if (choices.box) choose({ box: { from: choices.box.from, to: tileUnder(event) } });
  if (!press) return;

  const [right, down] = [press.x - event.clientX, press.y - event.clientY];
  if (!press.isPanning && Math.hypot(right, down) < clickSlackPixels) return;
  press = { x: event.clientX, y: event.clientY, isPanning: true };
  pan(right, down);
}

/** @param {PointerEvent} event */
function finish(event) {
  const tool = toolInHand();
  if (choices.box && tool) useTool(tool, choices.box.from, choices.box.to);
  else if (press && !press.isPanning) click(event);
  abandon();
}

function abandon() {
  press = undefined;
  choose({ box: null });
}

/** @param {PointerEvent} event */
function click(event) {
  const tool = event.button === 2 ? usableTools().find(({ drags }) => !drags) : toolInHand();
  if (tool && event.button !== 1) return useTool(tool, tileUnder(event), tileUnder(event));
  if (event.button !== 0) return;
  if (isAfar()) return zoomBy(3, pointUnder(event));

  // Each further click takes the next of the things that share a tile.
  const [x, y] = pointUnder(event);
  const entities = thingsNear(x, y).map(({ entity }) => entity);
  const next = entities.findIndex((entity) => entity === choices.selected) + 1;
  select(entities[next] ?? entities[0] ?? null);
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  event.preventDefault();
  const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
  wheelPixels += event.deltaY * (isInPixels ? 1 : wheelPixelsPerZoom);
  if (Math.abs(wheelPixels) < wheelPixelsPerZoom) return;

  zoomBy(-Math.sign(wheelPixels), pointUnder(event));
  wheelPixels = 0;
}

export function startPointer() {
  const canvas = byId("map");
  canvas.onpointerdown = begin;
  canvas.onpointermove = move;
  canvas.onpointerup = finish;
  canvas.onpointercancel = abandon;
  canvas.onpointerleave = () => setText("hover", "");
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}
