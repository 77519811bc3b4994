/** @import { Thing } from "./model.js" */
import { origin, tilesInView, tileSize } from "./camera.js";
import { choices } from "./choices.js";
import { isCovered, model, shownPlace } from "./model.js";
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

/** Call when the things, the map or the level have changed. */
export function forgetThings() {
  stack = undefined;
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
  const reach = 0.6;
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
