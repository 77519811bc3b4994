// What the person at this tab has chosen to see and do.

/** @import { Entity, Point } from "./protocol.js" */
import { model } from "./model.js";

export const choices = {
  /** @type {Entity} */
  selected: null,

  /** Whether the camera has yet to go to the selection. */
  revealing: false,
  following: false,

  /** @type {number | null} Null for the surface. */
  level: null,

  overlays: { route: true, regions: false, guardHits: true },
  panel: "",
  filter: "",
  tool: "",

  /** @type {{from: Point, to: Point} | null} The box that is being dragged. */
  box: null,
};

/** Fires `change` after each `choose`. */
export const choiceEvents = new EventTarget();

/** @param {Partial<typeof choices>} changes */
export function choose(changes) {
  Object.assign(choices, changes);
  choiceEvents.dispatchEvent(new Event("change"));
}

/**
 * @param {Entity} entity
 * @param {{reveal?: boolean}} [options]
 */
export function select(entity, { reveal = false } = {}) {
  choose({ selected: entity, revealing: reveal && entity !== null, following: false });
}

/** @param {keyof typeof choices.overlays} name */
export function toggleOverlay(name) {
  choose({ overlays: { ...choices.overlays, [name]: !choices.overlays[name] } });
}

export function toggleFollowing() {
  choose({ following: !choices.following && choices.selected !== null });
}

export function topLevel() {
  return (model.parts.map?.size[2] ?? 1) - 1;
}
