// From afar all things are one image, of a pixel a tile, so a crowd is as quick to draw as a few.

/** @import { Parts } from "./protocol.js" */
import { origin, tilesInView, tileSize } from "./camera.js";
import { blankCanvas } from "./dom.js";
import { model } from "./model.js";
import { numberedColour } from "./palette.js";
import { maxLookSide } from "./protocol.js";

const colours = [...[0, 1, 2, 3, 4, 5, 6, 7, null].map(numberedColour), [229, 50, 45]];

/** The pixel for each value of a dot's lowest five bits. */
const pixelOf = new Uint32Array(32);
colours.forEach((colour, index) => {
  const bytes = new Uint8Array(pixelOf.buffer);
  bytes.set([...colour, 255], index * 4);
  bytes.set([...colour, 110], (index + 16) * 4);
});

const layer = blankCanvas(1, 1);
let image = new ImageData(1, 1);

/** @type {Parts["dots"]} */
let painted;

/** @param {CanvasRenderingContext2D} context */
export function drawDots(context) {
  const { dots, map } = model.parts;
  if (!dots || !map) return;

  const view = tilesInView();
  const left = Math.max(dots.corner[0], 0);
  const top = Math.max(dots.corner[1], 0);
  const width = Math.max(Math.min(view.right + 1, map.size[0]) - left, 1);
  const height = Math.max(Math.min(view.bottom + 1, map.size[1]) - top, 1);

  if (width !== image.width || height !== image.height) {
    image = new ImageData(width, height);
    Object.assign(layer.canvas, { width, height });
    painted = undefined;
  }
  if (painted !== dots) paint(dots.packed, dots.corner[0] - left, dots.corner[1] - top);
  painted = dots;

  const size = tileSize();
  const [x, y] = origin();
  context.imageSmoothingEnabled = false;
  context.drawImage(layer.canvas, x + left * size, y + top * size, width * size, height * size);
}

/**
 * @param {number[]} packed
 * @param {number} cornerX Where the dots count from, in the image.
 * @param {number} cornerY
 */
function paint(packed, cornerX, cornerY) {
  const { width } = image;
  const pixels = new Uint32Array(image.data.buffer).fill(0);

  for (const dot of packed) {
    const x = cornerX + ((dot >> 5) % maxLookSide);
    const y = cornerY + Math.floor((dot >> 5) / maxLookSide);
    if (x < width) pixels[y * width + x] = pixelOf[dot & 31];
  }
  layer.putImageData(image, 0, 0);
}
