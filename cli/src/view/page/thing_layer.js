/** @import { Thing } from "./model.js" */
import { camera, leastDetailedZoom, origin, tilesInView, tileSize } from "./camera.js";
import { choices } from "./choices.js";
import { blankCanvas } from "./dom.js";
import { isCovered, model, shownPlace } from "./model.js";
import { numberedColour } from "./palette.js";
import { Glyph } from "./protocol.js";
import { drawThingArt } from "./thing_art.js";

/** From the bottom up. */
const stacking = [
  Glyph.storage,
  Glyph.workstation,
  Glyph.other,
  Glyph.item,
  Glyph.scaffold,
  Glyph.mark,
  Glyph.walker,
];

const maxSprites = 2000;

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** @typedef {{thing: Thing, opacity: number}} Seen */

/** @type {Seen[] | undefined} What can be seen, from the bottom up. */
let stack;

/** @type {{canvas: HTMLCanvasElement, left: number, top: number} | undefined} */
let dots;

/** Call when the things, the map or the level have changed. */
export function forgetThings() {
  stack = undefined;
  dots = undefined;
}

/** @param {Thing} thing */
function opacityOf({ x, y, z }) {
  if (isCovered(x, y, z)) return choices.level === null ? 0.3 : 0;
  if (choices.level === null || z === choices.level) return 1;
  return z < choices.level ? 0.65 : 0;
}

function visibleThings() {
  if (stack) return stack;

  /** @type {Seen[][]} */
  const layers = stacking.map(() => []);
  for (const thing of model.things.values()) {
    const opacity = opacityOf(thing);
    if (opacity > 0) layers[stacking.indexOf(thing.glyph)].push({ thing, opacity });
  }
  stack = layers.flat();
  return stack;
}

/**
 * What a click at a point of the map may mean, topmost first.
 * @param {number} x
 * @param {number} y
 */
export function thingsNear(x, y) {
  const reach = Math.max(0.6, 5 / camera.zoom);
  return visibleThings()
    .map(({ thing }) => thing)
    .filter((thing) => Math.abs(thing.x - x) < reach && Math.abs(thing.y - y) < reach)
    .reverse();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} now
 */
export function drawThings(context, now) {
  if (camera.zoom < leastDetailedZoom) drawDots(context);
  else drawSprites(context, now);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} now
 */
function drawSprites(context, now) {
  const size = tileSize();
  const [left, top] = origin();
  const view = tilesInView();

  for (const { thing, opacity } of visibleThings()) {
    const [x, y] = shownPlace(thing, now);
    if (x < view.left || x > view.right || y < view.top || y > view.bottom) continue;

    if (thing.sprite?.width !== size) thing.sprite = spriteFor(thing, size);
    context.globalAlpha = opacity;
    context.drawImage(thing.sprite, Math.round(left + x * size), Math.round(top + y * size));
  }
  context.globalAlpha = 1;
}

/**
 * @param {Thing} thing
 * @param {number} size
 */
function spriteFor(thing, size) {
  const { glyph, owner, label, load, percent, alert } = thing;
  const key = `${size} ${glyph} ${owner} ${percent} ${alert} ${label}\n${load}`;
  if (sprites.size > maxSprites) sprites.clear();

  const sprite = sprites.get(key) ?? drawThingArt(thing, size);
  sprites.set(key, sprite);
  return sprite;
}

/**
 * From afar all things are one image, of a pixel a tile, so a crowd is as quick to draw as a few.
 * @param {CanvasRenderingContext2D} context
 */
function drawDots(context) {
  dots ??= paintDots();
  const size = tileSize();
  const [left, top] = origin();
  const { width, height } = dots.canvas;

  context.imageSmoothingEnabled = false;
  context.drawImage(
    dots.canvas,
    left + dots.left * size,
    top + dots.top * size,
    width * size,
    height * size,
  );
}

function paintDots() {
  const view = tilesInView();
  const [mapWidth, mapHeight] = model.parts.map?.size ?? [1, 1];
  const left = Math.max(view.left, 0);
  const top = Math.max(view.top, 0);
  const width = Math.max(Math.min(view.right + 1, mapWidth) - left, 1);
  const height = Math.max(Math.min(view.bottom + 1, mapHeight) - top, 1);

  const image = new ImageData(width, height);
  for (const { thing, opacity } of visibleThings()) {
    const x = Math.round(thing.x) - left;
    const y = Math.round(thing.y) - top;
    if (x < 0 || y < 0 || x >= width || y >= height) continue;

    const offset = (y * width + x) * 4;
    const stands = thing.alert || thing.glyph === Glyph.walker;
    image.data.set(thing.alert ? [229, 50, 45] : numberedColour(thing.owner), offset);
    image.data[offset + 3] = opacity * (stands ? 255 : 110);
  }

  const context = blankCanvas(width, height);
  context.putImageData(image, 0, 0);
  return { canvas: context.canvas, left, top };
}
