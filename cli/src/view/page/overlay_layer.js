// What is drawn with the things: routes, guard hits, differences, the selection and a dragged box.

import { camera, origin, tileSize } from "./camera.js";
import { choices } from "./choices.js";
import { model, shownPlace } from "./model.js";
import { desyncPink, ink } from "./palette.js";
import { box, circle, Pen } from "./pen.js";

/** @typedef {{path: string, colour: string}} Badge Its path is on the 32 units of a tile. */

export const badges = {
  selected: { path: circle(16, 16, 20), colour: "#ffffff" },
  approach: { path: "M16 5 27 16 16 27 5 16z", colour: "#fff3a8" },
  guardHit: { path: "M7 7l18 18M25 7 7 25", colour: "#ff9b3d" },
  differs: { path: "M16-10 42 16 16 42-10 16z", colour: desyncPink },
};

/** @type {Map<Badge, HTMLCanvasElement>} */
const badgeSprites = new Map();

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
 * @param {Badge} badge
 * @param {number[]} point
 */
function drawBadge(context, badge, point) {
  const side = 2 * Math.max(tileSize(), Math.round(12 * devicePixelRatio));
  const [left, top] = onCanvas(point).map((middle) => Math.round(middle - side / 2));
  if (left < -side || top < -side || left > camera.width || top > camera.height) return;

  if (badgeSprites.get(badge)?.width !== side) badgeSprites.set(badge, drawBadgeArt(badge, side));
  context.drawImage(/** @type {HTMLCanvasElement} */ (badgeSprites.get(badge)), left, top);
}

/**
 * @param {Badge} badge
 * @param {number} side In pixels. It is two tiles wide, as a badge may reach past its own.
 */
function drawBadgeArt({ path, colour }, side) {
  const pen = new Pen(side);
  const width = (2 * devicePixelRatio * 64) / side;
  pen.inset(16, 16, 0.5, () => strokeEdged(pen.context, new Path2D(path), colour, width));
  return pen.canvas;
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
