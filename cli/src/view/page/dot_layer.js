// From afar all things are one image, of a pixel a tile, so a crowd is as quick to draw as a few.

/** @import { Dots } from "./protocol.js" */
import { origin, tileSize } from "./camera.js";
import { blankCanvas } from "./dom.js";
import { numberedColour } from "./palette.js";

const owners = [0, 1, 2, 3, 4, 5, 6, 7, null].map(numberedColour);

/** The pixel for each `Dot` of dot_mirror.hpp. */
const pixelOf = new Uint32Array(
  new Uint8Array(
    [
      [0, 0, 0, 0],
      ...owners.map((colour) => [...colour, 110]),
      ...owners.map((colour) => [...colour, 255]),
      [229, 50, 45, 255],
    ].flat(),
  ).buffer,
);

const layer = blankCanvas(1, 1);
let corner = [0, 0];

/** @type {ImageData | undefined} */
let image;

/** @param {Dots} dots */
export function applyDots({ box, changes }) {
  if (box) {
    const [left, top, width, height] = box;
    corner = [left, top];
    image = width * height > 0 ? new ImageData(width, height) : undefined;
    Object.assign(layer.canvas, { width, height });
  }
  if (!image) return;

  const pixels = new Uint32Array(image.data.buffer);
  for (const change of changes) pixels[change >> 5] = pixelOf[change & 31];
  layer.putImageData(image, 0, 0);
}

/** @param {CanvasRenderingContext2D} context */
export function drawDots(context) {
  if (!image) return;

  const size = tileSize();
  const [x, y] = origin().map((pixels, axis) => pixels + corner[axis] * size);
  context.imageSmoothingEnabled = false;
  context.drawImage(layer.canvas, x, y, image.width * size, image.height * size);
}
