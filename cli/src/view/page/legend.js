/** @import { Appearance } from "./model.js" */
/** @import { Badge } from "./overlay_layer.js" */
/** @import { Colour } from "./palette.js" */
import { byId, element, setPressed } from "./dom.js";
import { model } from "./model.js";
import { badges, strokeEdged } from "./overlay_layer.js";
import { css, mix } from "./palette.js";
import { box, Pen } from "./pen.js";
import { Glyph, Texture } from "./protocol.js";
import { cutOffTint, depthShade } from "./terrain_layer.js";
import { drawThingArt } from "./thing_art.js";
import { drawTileArt, groundColour, tileColour } from "./tile_art.js";

const iconSize = 64;
const ground = groundColour(0.5);

/** @type {[string, Partial<Appearance>][]} */
const things = [
  ["worker", { glyph: Glyph.walker }],
  ["carrying", { glyph: Glyph.walker, load: "log" }],
  ["log", { glyph: Glyph.item, label: "log" }],
  ["stone", { glyph: Glyph.item, label: "stone" }],
  ["other item", { glyph: Glyph.item, label: "item" }],
  ["storage", { glyph: Glyph.storage }],
  ["workstation", { glyph: Glyph.workstation, label: "w" }],
  ["to fell", { glyph: Glyph.mark, label: "fell" }],
  ["to dig", { glyph: Glyph.mark, label: "dig" }],
  ["to build", { glyph: Glyph.scaffold }],
  ["half built", { glyph: Glyph.scaffold, percent: 60 }],
  ["blocked site", { glyph: Glyph.mark, label: "dig", alert: true }],
];

/**
 * @param {string} name
 * @param {Colour} colour
 * @param {(pen: Pen) => void} [draw]
 */
function entry(name, colour, draw) {
  const pen = new Pen(iconSize);
  pen.fill(box(0, 0, 32, 32), css(colour));
  draw?.(pen);
  return element("li", {}, pen.canvas, name);
}

/**
 * @param {HTMLCanvasElement} art
 * @returns {(pen: Pen) => void}
 */
function stamp(art) {
  return (pen) => pen.context.drawImage(art, 0, 0, 32, 32);
}

/**
 * @param {string} name
 * @param {Badge} badge
 * @param {number} scale
 */
function badgeEntry(name, { path, colour }, scale) {
  return entry(name, ground, (pen) => {
    pen.inset(16, 16, scale, () => strokeEdged(pen.context, new Path2D(path), colour, 2.5 / scale));
  });
}

export function showLegend() {
  const { map, desync } = model.parts;
  const plain = { glyph: Glyph.other, owner: 0, label: "", load: "", percent: 0, alert: false };

  const tiles = (map?.styles ?? [])
    .filter(({ texture }) => texture !== Texture.ground)
    .map((style) =>
      entry(style.name, tileColour(style, ground, true), stamp(drawTileArt(style, 1, iconSize))),
    );

  byId("legend").replaceChildren(
    ...things.map(([name, look]) =>
      entry(name, ground, stamp(drawThingArt({ ...plain, ...look }, iconSize))),
    ),
    ...tiles,
    entry("underground", ground, (pen) => {
      pen.context.globalAlpha = 0.3;
      stamp(drawThingArt({ ...plain, glyph: Glyph.walker }, iconSize))(pen);
    }),
    entry("lower level", mix(ground, depthShade, 0.5)),
    entry("cut off", mix(ground, cutOffTint, 0.55)),
    badgeEntry("approach", badges.approach, 1),
    badgeEntry("guard hit", badges.guardHit, 1),
    ...(desync ? [badgeEntry("differs", badges.differs, 0.5)] : []),
  );
}

/** @param {boolean} [isOpen] */
export function toggleLegend(isOpen = byId("legend").hidden) {
  byId("legend").hidden = !isOpen;
  setPressed("show-legend", isOpen);
}

export function startLegend() {
  const room = matchMedia("(width > 860px) and (height > 600px)");
  room.onchange = () => toggleLegend(room.matches);
  toggleLegend(room.matches);
  byId("show-legend").onclick = () => toggleLegend();
}
