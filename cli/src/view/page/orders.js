/** @import { Point, Tool } from "./protocol.js" */
import { choices, choose } from "./choices.js";
import { send } from "./connection.js";
import { byId, element, onActivate, patch } from "./dom.js";
import { cellAt, model } from "./model.js";

/** None in a replay, or for a spectator. */
export function usableTools() {
  return typeof model.parts.about?.owner === "number" ? (model.parts.tools ?? []) : [];
}

export function toolInHand() {
  return usableTools().find(({ name }) => name === choices.tool);
}

/** @param {string} name */
export function toggleTool(name) {
  choose({ tool: choices.tool === name ? "" : name, box: null });
}

/**
 * @param {Tool} tool
 * @param {Point} from
 * @param {Point} to
 */
export function useTool(tool, from, to) {
  let lowest = from[2];
  let highest = from[2];

  for (let y = Math.min(from[1], to[1]); y <= Math.max(from[1], to[1]); y++) {
    for (let x = Math.min(from[0], to[0]); x <= Math.max(from[0], to[0]); x++) {
      const level = cellAt(x, y)?.level ?? lowest;
      lowest = Math.min(lowest, level);
      highest = Math.max(highest, level);
    }
  }
  send({ use_tool: { tool: tool.name, from, to, lowest, highest, selected: choices.selected } });
}

export function showTools() {
  /** @param {{name: string, key: string}} tool */
  const button = ({ name, key }) =>
    element(
      "button",
      { "data-tool": name, "aria-pressed": String(name === choices.tool) },
      name || "select",
      element("kbd", { "aria-hidden": "true" }, key),
    );

  patch(byId("tools"), [{ name: "", key: "esc" }, ...usableTools()].map(button));
  byId("tools").hidden = usableTools().length === 0;
  byId("map").classList.toggle("ordering", toolInHand() !== undefined);
}

export function startTools() {
  onActivate("tool", (tool) => choose({ tool }));
}
