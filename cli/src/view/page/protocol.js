// What the program and the page say to each other. The other side is tab.cpp and wishes.hpp.

/** @typedef {[x: number, y: number, z: number]} Point */
/** @typedef {number | null} Entity */

/**
 * @typedef {object} About
 * @property {"replay" | "report" | "match"} mode
 * @property {string} game
 * @property {string} title
 * @property {string} warning
 * @property {number} [first]
 * @property {number} [last]
 * @property {number | null} [owner] Whom this tab's orders speak for.
 */

/**
 * @typedef {object} Clock
 * @property {number} tick
 * @property {{tick: number, percent: number} | null} [seeking]
 * @property {boolean} playing
 * @property {number} speed In percent.
 * @property {string} problem
 * @property {number} [tickMicroseconds]
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number | null} owner
 * @property {string} presence
 * @property {boolean} [you]
 * @property {number} [roundTripMicroseconds]
 * @property {number} [ticksBehind]
 */

/**
 * @typedef {object} Difference
 * @property {Entity} entity
 * @property {string} component
 * @property {string} field
 * @property {string} a
 * @property {string} b
 * @property {string[]} systems
 */

/**
 * @typedef {object} Desync
 * @property {number} tick
 * @property {string} a
 * @property {string} b
 * @property {number} count
 * @property {Difference[]} differences
 * @property {string[]} notes
 */

/** @typedef {{size: Point, styles: {name: string, texture: number}[]}} MapShape */
/** @typedef {{name: string, key: string, drags: boolean}} Tool */
/** @typedef {{entity: Entity, cells: string[], alert: boolean}} Row */
/** @typedef {{name: string, columns: string[], rows: Row[], matches: number}} Panel */
/** @typedef {{name: string, text?: string, entity?: number, children?: Field[]}} Field */
/** @typedef {{number: number, kind: string, text: string}} Line */
/** @typedef {"commands" | "alerts" | "keyframes" | "damage"} MarkKind */

/**
 * The parts of an update that replace what the page had. Each comes only when it has changed.
 * @typedef {object} Parts
 * @property {About} [about]
 * @property {Clock} [clock]
 * @property {Player[]} [players]
 * @property {Record<MarkKind, [tick: number, count: number][]>} [timeline]
 * @property {Desync | null} [desync]
 * @property {MapShape | null} [map]
 * @property {Tool[]} [tools]
 * @property {Panel[]} [panels]
 * @property {{entity: Entity, fields: Field[]}} [inspector]
 * @property {{entity: Entity, focus: Point?, route: Point[], approach: Point?}} [selection]
 * @property {{count: number, text: string, entity: Entity}} [alerts]
 * @property {Line[]} [lines]
 * @property {Point[]} [guardHits]
 */

/**
 * @typedef {[entity: number, x: number, y: number, z: number, glyph: number, owner: number | null,
 *   label: string, load: string, percent: number, alert: number]} PackedThing
 */

/** @typedef {{box?: number[], changes: number[]}} Dots See dot_mirror.hpp. */

/**
 * @typedef {object} Changes
 * @property {[x: number, y: number, runs?: number[]][]} [chunks] Without runs, it left the view.
 * @property {number[]} [cells] x, y and the cell, for each lone edit.
 * @property {PackedThing[]} [things]
 * @property {number[]} [gone]
 * @property {Dots} [dots]
 */

/** @typedef {Parts & Changes} Update */

/** @typedef {{playing?: boolean, speed?: number, tick?: number, step?: number}} Steer */

/**
 * @typedef {{drawn: {}} | {steer: Steer} | {chat: {text: string}}
 *   | {watch: {least: Point, most: Point, selected: Entity, regions: boolean, panel: string,
 *       filter: string, afar: boolean}}
 *   | {use_tool: {tool: string, from: Point, to: Point, lowest: number, highest: number,
 *       selected: Entity}}} Wish
 */

export const chunkSide = 32;
export const stepsPerTile = 32;
export const maxLookSide = 2048;
export const highlightTint = 255;

// These two follow the enums of picture.hpp.
export const Texture = {
  ground: 0,
  mud: 1,
  stairs: 2,
  rock: 3,
  wall: 4,
  tree: 5,
  water: 6,
  patch: 7,
  block: 8,
};

export const Glyph = {
  other: 0,
  walker: 1,
  item: 2,
  storage: 3,
  workstation: 4,
  mark: 5,
  scaffold: 6,
};
