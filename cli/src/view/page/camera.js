import { choose } from "./choices.js";
import { model } from "./model.js";
import { maxLookSide } from "./protocol.js";

/** The sizes of a tile, in CSS pixels. */
const zooms = [1, 2, 3, 4, 5, 6, 8, 12, 16, 20, 24, 32, 40, 48, 64];

export const camera = {
  /** The tile in the middle. A tile's centre has whole coordinates. */
  x: 0,
  y: 0,
  zoom: 24,

  /** Of the canvas, in its own pixels. */
  width: 0,
  height: 0,
};

/** From afar a tile is a plain colour, and a thing is a dot. */
export function isAfar() {
  return camera.zoom < 12;
}

/** In the canvas's pixels. A whole number, so that tiles meet without a seam. */
export function tileSize() {
  return Math.max(Math.round(camera.zoom * devicePixelRatio), 1);
}

/** Where the top left corner of tile 0, 0 is on the canvas. */
export function origin() {
  return [
    Math.round(camera.width / 2 - (camera.x + 0.5) * tileSize()),
    Math.round(camera.height / 2 - (camera.y + 0.5) * tileSize()),
  ];
}

/**
 * The point of the map under the mouse.
 * @param {MouseEvent} event
 */
export function pointUnder(event) {
  const [left, top] = origin();
  return [
    (event.offsetX * devicePixelRatio - left) / tileSize() - 0.5,
    (event.offsetY * devicePixelRatio - top) / tileSize() - 0.5,
  ];
}

/** The tiles on the canvas, both ends included. */
export function tilesInView() {
  /** @param {number} pixels */
  const reach = (pixels) => Math.min(pixels / tileSize() / 2 + 1, maxLookSide / 2 - 16);
  return {
    left: Math.floor(camera.x - reach(camera.width)),
    right: Math.ceil(camera.x + reach(camera.width)),
    top: Math.floor(camera.y - reach(camera.height)),
    bottom: Math.ceil(camera.y + reach(camera.height)),
  };
}

/**
 * @param {number} x
 * @param {number} y
 */
export function centreOn(x, y) {
  const [width, height] = model.parts.map?.size ?? [1, 1];
  camera.x = Math.min(Math.max(x, 0), width - 1);
  camera.y = Math.min(Math.max(y, 0), height - 1);
}

/**
 * @param {number} right In CSS pixels.
 * @param {number} down
 */
export function pan(right, down) {
  centreOn(camera.x + right / camera.zoom, camera.y + down / camera.zoom);
  choose({ following: false, revealing: false });
}

/**
 * @param {number} steps
 * @param {number[]} [anchor] The point of the map that stays where it is.
 */
export function zoomBy(steps, [x, y] = [camera.x, camera.y]) {
  const zoom = zooms[zooms.indexOf(camera.zoom) + steps] ?? camera.zoom;
  const shrink = camera.zoom / zoom;

  centreOn(x + (camera.x - x) * shrink, y + (camera.y - y) * shrink);
  camera.zoom = zoom;
  choose({});
}

export function fitMap() {
  const [width, height] = model.parts.map?.size ?? [1, 1];
  const room = Math.min(camera.width / width, camera.height / height) / devicePixelRatio;

  camera.zoom = zooms.findLast((zoom) => zoom <= room * 0.95) ?? zooms[0];
  centreOn((width - 1) / 2, (height - 1) / 2);
  choose({ following: false });
}
