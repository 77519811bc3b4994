/** @import { Appearance } from "./model.js" */
import { alertRed, css, ink, namedColour, numberedColour } from "./palette.js";
import { box, circle, Pen } from "./pen.js";
import { Glyph } from "./protocol.js";

/** @type {Record<string, string>} Any other kind of job is shown by its first letter. */
const jobIcons = {
  fell: "M10 24 20 9M17 9l3-2 5 6-4 3z",
  dig: "M10 23 20 12M12 9q9 0 12 10",
  stairs: "M8 23h5v-5h5v-5h5V9",
  haul: "M9 16h14M18 11l5 5-5 5",
  dismantle: "M10 10l12 12M22 10 10 22",
};

/**
 * @param {Pen} pen
 * @param {string} kind
 */
function drawItem(pen, kind) {
  if (kind === "log") {
    pen.stroke("M9 20 23 13", ink, 10.5);
    pen.stroke("M9 20 23 13", "#a8703c", 8);
    pen.fill(circle(9, 20, 3.6), "#ecc994");
  } else if (kind === "stone") {
    pen.fill("M8 21l2-8 7-4 7 5 1 7-8 3z", "#aeb4bd", ink);
    pen.fill("M10 13l7-4 7 5-8 2z", "#dde1e6");
  } else {
    pen.fill(circle(16, 16, 8), css(namedColour(kind)), ink);
    pen.initial(kind, ink);
  }
}

/**
 * @param {Pen} pen
 * @param {number} percent
 * @param {string} colour
 */
function drawGauge(pen, percent, colour) {
  if (percent === 0) return;
  pen.stroke("M6 28.5h20", ink, 5);
  pen.stroke(`M6 28.5h${percent / 5}`, colour, 2.6);
}

/**
 * @param {Pen} pen
 * @param {Appearance} thing
 * @param {string} colour
 */
function drawMarkFrame(pen, { alert }, colour) {
  pen.fill(box(1, 1, 30, 30), alert ? `${alertRed}d9` : "#0e121747");
  pen.stroke("M2 9V2h7M23 2h7v7M30 23v7h-7M9 30H2v-7", alert ? "#fff" : colour, 2.4);
}

/** @type {Record<number, (pen: Pen, thing: Appearance, colour: string) => void>} */
const art = {
  [Glyph.other]: (pen, { label }, colour) => {
    pen.fill("M16 4 28 16 16 28 4 16z", colour, ink);
    pen.initial(label, ink);
  },

  [Glyph.walker]: (pen, { load }, colour) => {
    pen.fill("M6 28a10 3.5 0 1 0 20 0a10 3.5 0 1 0-20 0", "#0004");
    pen.fill("M7.5 27q0-13 8.5-13t8.5 13q-8.5 3-17 0z", colour, ink);
    pen.fill(circle(16, 9.5, 5.8), "#ffe0bd", ink);
    pen.fill("M10.2 9a5.8 5.8 0 0 1 11.6 0z", colour);
    if (load) pen.inset(22, 21, 0.8, () => drawItem(pen, load));
  },

  [Glyph.item]: (pen, { label }) => pen.inset(16, 17, 0.85, () => drawItem(pen, label)),

  [Glyph.storage]: (pen, { load, percent }, colour) => {
    pen.fill(box(3, 3, 26, 26), "#c79a5b", ink);
    pen.fill(box(7, 7, 18, 18), "#5e4326");
    pen.stroke("M4 4.5h24", colour, 3);
    if (load) pen.inset(16, 16, 0.85, () => drawItem(pen, load));
    else pen.stroke("M8 8l16 16M24 8 8 24", "#c79a5b", 2);
    drawGauge(pen, percent, colour);
  },

  [Glyph.workstation]: (pen, { label, percent }, colour) => {
    pen.fill(box(5, 13, 22, 16), "#eadfc8", ink);
    pen.fill("M2 14 16 2.5 30 14z", colour, ink);
    pen.inset(16, 22, 0.95, () => pen.initial(label, ink));
    drawGauge(pen, percent, colour);
  },

  [Glyph.mark]: (pen, thing, colour) => {
    drawMarkFrame(pen, thing, colour);
    const icon = Object.hasOwn(jobIcons, thing.label) ? jobIcons[thing.label] : "";
    pen.stroke(icon, ink, 5);
    pen.stroke(icon, "#fff", 2.4);
    if (!icon) pen.initial(thing.label, "#fff");
    drawGauge(pen, thing.percent, colour);
  },

  [Glyph.scaffold]: (pen, thing, colour) => {
    drawMarkFrame(pen, thing, colour);
    pen.stroke("M8 27V6M24 27V6M5 10h22M8 25l16-15", "#f0d9a8", 1.8);

    const height = thing.percent * 0.22;
    if (height === 0) return;
    pen.fill(box(5, 28 - height, 22, height), "#c4baac", "#5c5348");
    for (let y = 22; y > 28 - height; y -= 6)
      pen.stroke(`M5 ${y}h22M${(y % 12) + 8} ${y}v6`, "#857a6c", 1.2);
  },
};

/**
 * @param {Appearance} thing
 * @param {number} size
 */
export function drawThingArt(thing, size) {
  const pen = new Pen(size);
  art[thing.glyph]?.(pen, thing, css(numberedColour(thing.owner)));

  if (thing.alert) {
    pen.fill(circle(24.5, 7.5, 6), "#fff", ink);
    pen.stroke("M24.5 4v4M24.5 11.2v.1", alertRed, 2.2);
  }
  return pen.canvas;
}
