/** @import { Entity, Field } from "./protocol.js" */
import { choices, select, toggleFollowing } from "./choices.js";
import { byId, element, note, patch, setPressed, setText } from "./dom.js";
import { model } from "./model.js";

/** @type {Entity} */
let shownEntity = null;

/**
 * @param {Field} field
 * @param {string} path Such as `hunger.level`.
 * @param {Set<string>} differing
 * @returns {HTMLElement}
 */
function fieldNode({ name, text, entity, children = [] }, path, differing) {
  if (children.length > 0) {
    const isComponent = path === name;
    return element(
      "details",
      { "data-key": path, open: isComponent ? "" : null },
      element("summary", {}, isComponent ? name : `${name} (${children.length})`),
      ...children.map((child) => fieldNode(child, `${path}.${child.name}`, differing)),
    );
  }

  const value =
    entity === undefined
      ? element("span", {}, text ?? "empty")
      : element("button", { "data-entity": entity }, `entity ${entity}`);
  const differs = [...differing].some((other) => `${other}.`.startsWith(`${path}.`));
  return element(
    "div",
    { class: differs ? "field differs" : "field" },
    element("span", {}, name),
    value,
  );
}

export function showInspector() {
  const { inspector, desync, map } = model.parts;
  const { selected } = choices;

  document.body.classList.toggle("selecting", selected !== null);
  setText("inspected", selected === null ? "World" : `Entity ${selected}`);
  setPressed("follow", choices.following);
  byId("follow").hidden = selected === null || !map;
  byId("deselect").hidden = selected === null;
  if (inspector?.entity !== selected) return;

  const differing = new Set(
    (desync?.differences ?? [])
      .filter(({ entity }) => entity === selected)
      .map(({ component, field }) => `${component}.${field.replace(/\[(\d+)\]/g, ".$1")}`),
  );

  // What was registered last is the game's own, and the likeliest to be wanted.
  const nodes = inspector.fields.map((field) => fieldNode(field, field.name, differing)).reverse();
  if (shownEntity !== selected) byId("fields").scrollTop = 0;
  shownEntity = selected;
  patch(byId("fields"), nodes.length > 0 ? nodes : [note("It does not exist at this tick.")]);
}

export function startInspector() {
  byId("follow").onclick = toggleFollowing;
  byId("deselect").onclick = () => select(null);
}
