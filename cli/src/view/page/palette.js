/** @typedef {[red: number, green: number, blue: number]} Colour */

export const ink = "#12161c";
export const alertRed = "#e5322d";
export const desyncPink = "#ff7be5";

/** @type {Colour[]} Red is kept for alerts. */
const distinct = [
  [74, 163, 255],
  [255, 168, 56],
  [196, 140, 255],
  [70, 226, 214],
  [255, 232, 92],
  [255, 150, 190],
  [236, 240, 244],
  [176, 232, 84],
];

/**
 * The colour of an owner or a region.
 * @param {number | null} number
 * @returns {Colour}
 */
export function numberedColour(number) {
  return number === null ? [170, 178, 190] : distinct[number % distinct.length];
}

/**
 * For the kinds that a game adds.
 * @param {string} name
 */
export function namedColour(name) {
  const sum = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 7);
  return mix(numberedColour(sum), [235, 220, 190], 0.4);
}

/**
 * @param {Colour} from
 * @param {Colour} to
 * @param {number} share
 * @returns {Colour}
 */
export function mix(from, to, share) {
  return [
    from[0] + (to[0] - from[0]) * share,
    from[1] + (to[1] - from[1]) * share,
    from[2] + (to[2] - from[2]) * share,
  ];
}

/**
 * @param {Colour} colour
 * @param {number} [alpha]
 */
export function css(colour, alpha = 1) {
  return `rgba(${colour[0] | 0}, ${colour[1] | 0}, ${colour[2] | 0}, ${alpha})`;
}
