/** @import { Colour } from "./palette.js" */
import { css, ink, mix, namedColour } from "./palette.js";
import { box, circle, Pen } from "./pen.js";
import { Texture } from "./protocol.js";

export const tileVariants = 4;

/** @type {Colour[]} From the lowest ground to the highest. */
const heights = [
  [58, 116, 80],
  [82, 140, 82],
  [114, 162, 88],
  [166, 176, 110],
  [200, 192, 166],
];

/** @type {Record<number, Colour>} */
const plainColours = {
  [Texture.mud]: [122, 96, 66],
  [Texture.stairs]: [206, 186, 140],
  [Texture.rock]: [72, 68, 70],
  [Texture.wall]: [196, 186, 172],
  [Texture.tree]: [38, 92, 56],
  [Texture.water]: [56, 118, 176],
};

/** @param {number} height From 0 to 1. */
export function groundColour(height) {
  const place = Math.min(Math.max(height, 0), 0.999) * (heights.length - 1);
  return mix(heights[Math.floor(place)], heights[Math.floor(place) + 1], place % 1);
}

/**
 * What a tile is filled with, under its art or in place of it.
 * @param {{name: string, texture: number}} style
 * @param {Colour} ground
 * @param {boolean} hasArt
 */
export function tileColour({ name, texture }, ground, hasArt) {
  if (texture === Texture.ground || (texture === Texture.tree && hasArt)) return ground;
  return plainColours[texture] ?? mix(namedColour(name), [60, 60, 60], 0.3);
}

/**
 * @param {Pen} pen
 * @param {number} variant
 */
function drawTree(pen, variant) {
  const leaves = mix([40, 104, 60], [66, 124, 52], variant / tileVariants);
  pen.fill("M6 27a11 4 0 1 0 22 0a11 4 0 1 0-22 0", "#0003");
  pen.fill(box(14, 20, 4, 8), "#6b4a2e");

  const crown =
    variant % 2 === 0
      ? "M16 1.5 23 11h-3l6.5 8.5h-3l3.5 4.5H5l3.5-4.5h-3L12 11H9z"
      : circle(16, 10, 7.5) + circle(10.5, 16, 6.5) + circle(21.5, 16, 6.5);
  pen.fill(crown, css(leaves), "#1b3d27");
  pen.fill(variant % 2 === 0 ? "M16 2.5 10.5 10.5h3L8 18.5h8z" : circle(13.5, 9, 4), "#ffffff24");
}

/** @type {Record<number, (pen: Pen, variant: number, name: string) => void>} */
const art = {
  [Texture.ground]: (pen, variant) => {
    if (variant === 0) pen.stroke("M9 22l-1.5-3M12 22v-4M15 22l1.5-3", "#0000001f", 1.2);
  },
  [Texture.mud]: (pen, variant) => {
    pen.fill(
      circle(8 + variant, 9, 2.5) + circle(23, 14 + variant, 2) + circle(13, 24, 3),
      "#0003",
    );
  },
  [Texture.stairs]: (pen) => pen.fill("M4 27v-6h6v-5h6v-5h6V5h6v22z", "#7a6238", "#40331b"),
  [Texture.rock]: (pen) => pen.stroke("M0 32 32 0M0 16 16 0M16 32 32 16", "#ffffff14", 1.5),
  [Texture.wall]: (pen) => {
    pen.stroke("M0 11h32M0 21h32M16 0v11M8 11v10M24 11v10M16 21v11", "#857a6c", 1.5);
    pen.stroke(box(0, 0, 32, 32), "#5c5348", 2);
  },
  [Texture.tree]: drawTree,
  [Texture.water]: (pen, variant) => {
    pen.stroke(`M${4 + variant * 2} ${9 + variant * 4}q3-3 6 0t6 0t6 0`, "#ffffff40", 1.4);
  },
  [Texture.patch]: (pen, _variant, name) => pen.initial(name, "#0006"),
  [Texture.block]: (pen, _variant, name) => {
    pen.stroke(box(1.5, 1.5, 29, 29), "#0007", 3);
    pen.initial(name, ink);
  },
};

/**
 * @param {{name: string, texture: number}} style
 * @param {number} variant
 * @param {number} size
 */
export function drawTileArt({ name, texture }, variant, size) {
  const pen = new Pen(size);
  art[texture]?.(pen, variant, name);
  return pen.canvas;
}
