// What is drawn with the things: routes, guard hits, differences, the selection and a dragged box.

import { origin, tileSize } from "./camera.js";
import { choices } from "./choices.js";
import { model, shownPlace } from "./model.js";
import { desyncPink, ink } from "./palette.js";
import { box, circle } from "./pen.js";

/** Each is a path on the 32 units of a tile, and its colour. */
export const badges = {
  selected: { path: circle(16, 16, 20), colour: "#ffffff" },
  approach: { path: "M16 5 27 16 16 27 5 16z", colour: "#fff3a8" },
  guardHit: { path: "M7 7l18 18M25 7 7 25", colour: "#ff9b3d" },
  differs: { path: "M16-10 42 16 16 42-10 16z", colour: desyncPink },
};

/**
 * With a dark edge, so that it shows on any ground.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
export function strokeEdged(context, path, colour, width) {
  context.lineCap = "round";
  context.lineJoin = "round";
  context.strokeStyle = `${ink}b0`;
  context.lineWidth = width * 2;
  context.stroke(path);

  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

/** @param {number[]} point */
function onCanvas([x, y]) {
  const [left, top] = origin();
  return [left + (x + 0.5) * tileSize(), top + (y + 0.5) * tileSize()];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{path: string, colour: string}} badge
 * @param {number[]} point
 */
function drawBadge(context, { path, colour }, point) {
  const [x, y] = onCanvas(point);
  const scale = Math.max(tileSize(), 12 * devicePixelRatio) / 32;

  context.setTransform(scale, 0, 0, scale, x - 16 * scale, y - 16 * scale);
  strokeEdged(context, new Path2D(path), colour, (2 * devicePixelRatio) / scale);
  context.resetTransform();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} points
 */
function drawRoute(context, points) {
  const path = new Path2D();
  for (const [x, y] of points.map(onCanvas)) path.lineTo(x, y);

  context.setLineDash([3 * devicePixelRatio, 6 * devicePixelRatio]);
  strokeEdged(context, path, badges.approach.colour, 2.5 * devicePixelRatio);
  context.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{from: number[], to: number[]}} dragged
 */
function drawDraggedBox(context, { from, to }) {
  const [left, top] = onCanvas([Math.min(from[0], to[0]) - 0.5, Math.min(from[1], to[1]) - 0.5]);
  const width = (Math.abs(from[0] - to[0]) + 1) * tileSize();
  const height = (Math.abs(from[1] - to[1]) + 1) * tileSize();
  const path = new Path2D(box(left, top, width, height));

  context.fillStyle = "#ffffff30";
  context.fill(path);
  strokeEdged(context, path, "#fff", 1.5 * devicePixelRatio);
}

/**
 * Where the selection is drawn, if it has a place.
 * @param {number} now
 * @returns {number[] | undefined}
 */
export function selectedPlace(now) {
  const { selection } = model.parts;
  if (choices.selected === null) return undefined;

  const thing = model.things.get(choices.selected);
  if (thing) return [...shownPlace(thing, now), thing.z];
  return selection?.entity === choices.selected ? (selection.focus ?? undefined) : undefined;
}

/**
 * The selection's route and approach tile. They go under the things, and so hide no worker.
 * @param {CanvasRenderingContext2D} context
 * @param {number} now
 */
export function drawWayAhead(context, now) {
  const { selection } = model.parts;
  const place = selectedPlace(now);
  if (!place || !choices.overlays.route || selection?.entity !== choices.selected) return;

  // From the far end, so that the dashes stay where they are as the walker goes.
  drawRoute(context, [place, ...selection.route].reverse());
  if (selection.approach) drawBadge(context, badges.approach, selection.approach);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} now
 */
export function drawOverlays(context, now) {
  const { guardHits = [], desync } = model.parts;

  for (const hit of choices.overlays.guardHits ? guardHits : []) {
    if (choices.level === null || hit[2] === choices.level) {
      drawBadge(context, badges.guardHit, hit);
    }
  }

  for (const { entity, field } of desync?.differences ?? []) {
    const thing = entity === null ? undefined : model.things.get(entity);
    const cell = entity === null ? /^\[(\d+), (\d+), \d+\]$/.exec(field) : null;
    if (thing) drawBadge(context, badges.differs, shownPlace(thing, now));
    if (cell) drawBadge(context, badges.differs, cell.slice(1).map(Number));
  }

  const place = selectedPlace(now);
  if (place) drawBadge(context, badges.selected, place);
  if (choices.box) drawDraggedBox(context, choices.box);
}
