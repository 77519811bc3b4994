// The map, painted in square patches that are kept until what they show changes.

/** @import { Cell } from "./model.js" */
/** @import { Colour } from "./palette.js" */
import { camera, isAfar, origin, tilesInView, tileSize } from "./camera.js";
import { choices, topLevel } from "./choices.js";
import { blankCanvas } from "./dom.js";
import { cellAt, chunkKey } from "./model.js";
import { css, mix, numberedColour } from "./palette.js";
import { chunkSide, highlightTint, Texture } from "./protocol.js";
import { drawTileArt, groundColour, tileColour, tileVariants } from "./tile_art.js";

/** @type {Colour} */
export const depthShade = [10, 20, 42];

/** @type {Colour} */
export const cutOffTint = [255, 36, 96];

/** @type {Map<number, CanvasRenderingContext2D>} */
let patches = new Map();

/** @type {Map<string, HTMLCanvasElement>} */
const arts = new Map();

let paintedFor = "";
const pixels = blankCanvas(chunkSide, chunkSide);

const withNeighbours = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

function paintingSettings() {
  return `${tileSize()} ${camera.zoom} ${choices.level}`;
}

function hasArt() {
  return !isAfar();
}

/** In tiles. It divides a chunk's side. */
function patchSide() {
  return hasArt() ? 8 : chunkSide;
}

/**
 * Call when a chunk has changed. The patches around it take their relief from it too.
 * @param {number} chunkX
 * @param {number} chunkY
 */
export function forgetChunk(chunkX, chunkY) {
  const across = chunkSide / patchSide();
  for (let y = chunkY * across - 1; y <= (chunkY + 1) * across; y++) {
    for (let x = chunkX * across - 1; x <= (chunkX + 1) * across; x++) {
      patches.delete(chunkKey(x, y));
    }
  }
}

/** @param {CanvasRenderingContext2D} context */
export function drawTerrain(context) {
  const size = tileSize();
  if (paintedFor !== paintingSettings()) {
    patches.clear();
    arts.clear();
    paintedFor = paintingSettings();
  }

  const side = patchSide();
  const view = tilesInView();
  const [left, top] = origin();
  const shown = new Map();

  for (let y = Math.max(Math.floor(view.top / side), 0); y * side <= view.bottom; y++) {
    for (let x = Math.max(Math.floor(view.left / side), 0); x * side <= view.right; x++) {
      const patch = patches.get(chunkKey(x, y)) ?? paintPatch(x * side, y * side);
      if (!patch) continue;
      shown.set(chunkKey(x, y), patch);
      context.drawImage(patch.canvas, left + x * side * size, top + y * side * size);
    }
  }
  patches = shown;
}

/** @typedef {{cell: Cell, x: number, y: number, column: number, row: number}} Placed */

/**
 * @param {number} left
 * @param {number} top
 */
function paintPatch(left, top) {
  if (!cellAt(left, top)) return undefined;
  const side = patchSide();

  /** @type {Placed[]} */
  const tiles = [];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const cell = cellAt(left + column, top + row);
      if (cell) tiles.push({ cell, x: left + column, y: top + row, column, row });
    }
  }

  const context = blankCanvas(side * tileSize(), side * tileSize());
  context.imageSmoothingEnabled = false;
  fillTiles(context, tiles, (tile) => [baseColour(tile), 1]);
  if (hasArt()) {
    for (const tile of tiles) paintLedges(context, tile);
    for (const tile of tiles) paintArt(context, tile);
  }
  fillTiles(context, tiles, veilOf);
  return context;
}

/**
 * Call when lone cells have changed.
 * @param {number[]} cells As in an update.
 */
export function repaintCells(cells) {
  if (paintedFor !== paintingSettings()) return;

  for (let at = 0; at < cells.length; at += 3) {
    // From afar, what one tile does to the relief around it is too small to see.
    for (const [right, down] of isAfar() ? [[0, 0]] : withNeighbours) {
      repaintTile(cells[at] + right, cells[at + 1] + down);
    }
  }
}

/**
 * @param {number} x
 * @param {number} y
 */
function repaintTile(x, y) {
  const [side, size] = [patchSide(), tileSize()];
  const context = patches.get(chunkKey(Math.floor(x / side), Math.floor(y / side)));
  const cell = cellAt(x, y);
  if (!context || !cell) return;

  const tile = { cell, x, y, column: x % side, row: y % side };

  /** @type {(colour: Colour, opacity: number) => void} */
  const fill = (colour, opacity) => {
    if (opacity === 0) return;
    context.fillStyle = css(colour, opacity);
    context.fillRect(tile.column * size, tile.row * size, size, size);
  };

  fill(baseColour(tile), 1);
  if (hasArt()) {
    paintLedges(context, tile);
    paintArt(context, tile);
  }
  fill(...veilOf(tile));
}

/**
 * Fills through an image of one pixel a tile, which is much quicker than a rectangle each.
 * @param {CanvasRenderingContext2D} context
 * @param {Placed[]} tiles
 * @param {(tile: Placed) => [Colour, number]} colourOf With its opacity.
 */
function fillTiles(context, tiles, colourOf) {
  const image = new ImageData(chunkSide, chunkSide);
  for (const tile of tiles) {
    const [colour, opacity] = colourOf(tile);
    const offset = (tile.row * chunkSide + tile.column) * 4;
    image.data.set(colour, offset);
    image.data[offset + 3] = opacity * 255;
  }

  pixels.putImageData(image, 0, 0);
  context.drawImage(pixels.canvas, 0, 0, chunkSide * tileSize(), chunkSide * tileSize());
}

/**
 * A number from 0 to 255 that looks random, and is always the same for one tile.
 * @param {Placed} tile
 */
function grain({ x, y }) {
  const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 24;
}

/**
 * How far a neighbour stands above a tile. Rock fills its level, so its top is one higher.
 * @param {Placed} tile
 * @param {number} right
 * @param {number} down
 */
function rise({ cell, x, y }, right, down) {
  /** @param {Cell} seen */
  const height = (seen) => seen.level + (seen.texture === Texture.rock ? 1 : 0);
  return height(cellAt(x + right, y + down) ?? cell) - height(cell);
}

/** @param {Placed} tile */
function baseColour(tile) {
  const isRelief = choices.level === null && topLevel() > 0;
  const ground = groundColour(isRelief ? tile.cell.level / Math.max(topLevel(), 6) : 0.5);
  const colour = tileColour(tile.cell, ground, hasArt());

  // The light comes from the north-west.
  const slope = rise(tile, 1, 0) + rise(tile, 0, 1) - rise(tile, -1, 0) - rise(tile, 0, -1);
  const relief = Math.min(Math.max(slope, -3), 3) * (hasArt() ? 0.045 : 0.08);
  const light = relief + (grain(tile) / 255 - 0.5) * 0.03;
  return mix(colour, light > 0 ? [255, 250, 220] : [8, 16, 30], Math.abs(light));
}

/**
 * @param {Placed} tile
 * @returns {[Colour, number]}
 */
function veilOf({ cell }) {
  if (cell.tint === highlightTint) return [cutOffTint, 0.55];

  const depth = choices.level === null ? 0 : choices.level - cell.level;
  const shade = depth > 0 ? Math.min(0.32 + depth * 0.07, 0.8) : 0;
  if (cell.tint === 0) return [depthShade, shade];
  return [mix(numberedColour(cell.tint - 1), depthShade, shade), 0.55];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Placed} tile
 */
function paintLedges(context, tile) {
  const size = tileSize();
  const [left, top] = [tile.column * size, tile.row * size];
  const line = Math.max(Math.round(size / 20), 1);

  /** @param {number} levels */
  const shadow = (levels) => Math.round(size * Math.min(Math.max(levels, 0) * 0.2, 0.5));
  context.fillStyle = "#0a142033";
  if (rise(tile, 0, -1) > 0) context.fillRect(left, top, size, shadow(rise(tile, 0, -1)));
  if (rise(tile, -1, 0) > 0) context.fillRect(left, top, shadow(rise(tile, -1, 0) / 2), size);
  if (rise(tile, 0, 1) < 0) context.fillRect(left, top + size - line, size, line);
  if (rise(tile, 1, 0) < 0) context.fillRect(left + size - line, top, line, size);

  context.fillStyle = "#fffbe638";
  if (rise(tile, 0, -1) < 0) context.fillRect(left, top, size, line);
  if (rise(tile, -1, 0) < 0) context.fillRect(left, top, line, size);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Placed} tile
 */
function paintArt(context, tile) {
  const variant = grain(tile) % tileVariants;
  const key = `${variant} ${tile.cell.name}`;
  const art = arts.get(key) ?? drawTileArt(tile.cell, variant, tileSize());

  arts.set(key, art);
  context.drawImage(art, tile.column * tileSize(), tile.row * tileSize());
}
