// The page's copy of what the program has sent.

/** @import { PackedThing, Parts, Update } from "./protocol.js" */
import { chunkSide, stepsPerTile, Texture } from "./protocol.js";

/**
 * @typedef {object} Appearance
 * @property {number} glyph
 * @property {number | null} owner
 * @property {string} label
 * @property {string} load
 * @property {number} percent
 * @property {boolean} alert
 */

/**
 * It glides from `fromX` and `fromY`, from the time `movedAt` on.
 * @typedef {Appearance & {entity: number, x: number, y: number, z: number, fromX: number,
 *   fromY: number, movedAt: number, glide: number, sprite?: HTMLCanvasElement}} Thing
 */

/** A thing that moved further than this in one update is not shown crossing what lies between. */
const longestGlideTiles = 3;
const longestGlideMilliseconds = 250;

export const model = {
  /** @type {Parts} */
  parts: {},

  /** @type {Map<number, Uint32Array>} */
  chunks: new Map(),

  /** @type {Map<number, Thing>} */
  things: new Map(),

  /** When the last thing in motion will have arrived. */
  restsAt: 0,
};

let tickedAt = 0;
let tickInterval = 50;

export function clearModel() {
  model.parts = {};
  model.chunks.clear();
  model.things.clear();
}

/**
 * @param {Update} update
 * @param {number} now
 */
export function applyUpdate(update, now) {
  const { chunks = [], cells = [], things = [], gone = [], ...parts } = update;

  if (parts.clock && parts.clock.tick !== model.parts.clock?.tick) {
    tickInterval += (Math.min(now - tickedAt, longestGlideMilliseconds) - tickInterval) / 3;
    tickedAt = now;
  }
  Object.assign(model.parts, parts);

  for (const [x, y, runs] of chunks) {
    if (runs) model.chunks.set(chunkKey(x, y), unpackRuns(runs));
    else model.chunks.delete(chunkKey(x, y));
  }
  for (let at = 0; at < cells.length; at += 3) {
    const chunk = chunkAround(cells[at], cells[at + 1]);
    if (chunk) chunk[placeInChunk(cells[at], cells[at + 1])] = cells[at + 2];
  }
  for (const entity of gone) model.things.delete(entity);
  for (const packed of things) placeThing(packed, now);
}

/**
 * @param {number} x
 * @param {number} y
 */
export function chunkKey(x, y) {
  return y * 65536 + x;
}

/** @type {(x: number, y: number) => Uint32Array | undefined} */
const chunkAround = (x, y) =>
  model.chunks.get(chunkKey(Math.floor(x / chunkSide), Math.floor(y / chunkSide)));

/** @type {(x: number, y: number) => number} */
const placeInChunk = (x, y) => (y % chunkSide) * chunkSide + (x % chunkSide);

/** @param {number[]} runs */
function unpackRuns(runs) {
  const cells = new Uint32Array(chunkSide * chunkSide);
  for (let run = 0, start = 0; run < runs.length; start += runs[run], run += 2) {
    cells.fill(runs[run + 1], start, start + runs[run]);
  }
  return cells;
}

/**
 * @param {PackedThing} packed
 * @param {number} now
 */
function placeThing([entity, stepsX, stepsY, z, glyph, owner, label, load, percent, alert], now) {
  const x = stepsX / stepsPerTile;
  const y = stepsY / stepsPerTile;
  const old = model.things.get(entity);
  const glides = old && Math.abs(old.x - x) + Math.abs(old.y - y) <= longestGlideTiles;
  const [fromX, fromY] = glides ? shownPlace(old, now) : [x, y];

  // A little longer than the wait for the next update, so that a late one causes no stop.
  const glide = tickInterval * 1.25;
  if (fromX !== x || fromY !== y) model.restsAt = now + glide;

  model.things.set(entity, {
    entity,
    x,
    y,
    z,
    fromX,
    fromY,
    movedAt: now,
    glide,
    glyph,
    owner,
    label,
    load,
    percent,
    alert: alert === 1,
    sprite: undefined,
  });
}

/**
 * @param {Thing} thing
 * @param {number} now
 * @returns {[number, number]}
 */
export function shownPlace(thing, now) {
  const share = Math.min(Math.max((now - thing.movedAt) / thing.glide, 0), 1);
  return [
    thing.fromX + (thing.x - thing.fromX) * share,
    thing.fromY + (thing.y - thing.fromY) * share,
  ];
}

/**
 * What is seen in a column, or nothing outside the map and the view.
 * @param {number} x
 * @param {number} y
 */
export function cellAt(x, y) {
  const { map } = model.parts;
  if (!map || x < 0 || y < 0 || x >= map.size[0] || y >= map.size[1]) return undefined;

  const chunk = chunkAround(x, y);
  if (!chunk) return undefined;

  const packed = chunk[placeInChunk(x, y)];
  const { name, texture } = map.styles[packed & 255] ?? { name: "", texture: Texture.block };
  return { name, texture, level: (packed >> 8) & 255, tint: packed >> 16 };
}

/** @typedef {NonNullable<ReturnType<typeof cellAt>>} Cell */

/**
 * Whether a place lies under what is seen. The ground that is seen is itself one level down.
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
export function isCovered(x, y, z) {
  const cell = cellAt(Math.round(x), Math.round(y));
  return cell !== undefined && z < cell.level - (cell.texture === Texture.rock ? 0 : 1);
}
