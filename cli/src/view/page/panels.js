// The tabs beside the map: a desync's differences, the game's own tables, and the players.

/** @import { Desync, Difference, Entity, Panel } from "./protocol.js" */
import { choices, choose } from "./choices.js";
import { send } from "./connection.js";
import { byId, element, inputById, note, onActivate, patch, setText, table } from "./dom.js";
import { model } from "./model.js";
import { playersPanel } from "./players.js";

function panelNames() {
  const { desync, panels = [] } = model.parts;
  return [...(desync ? ["Differences"] : []), ...panels.map(({ name }) => name), "Players"];
}

/** The one that was chosen, or else the first. */
export function openPanel() {
  return choices.panel || panelNames()[0];
}

/**
 * @param {Entity} entity
 * @param {boolean} alert
 * @param {HTMLElement[]} cells
 */
function entityRow(entity, alert, cells) {
  if (entity === null) return element("tr", {}, ...cells);

  const classes = [alert ? "alert" : "", entity === choices.selected ? "selected" : ""].join(" ");
  return element("tr", { "data-entity": entity, class: classes, tabindex: 0 }, ...cells);
}

/** @param {Panel} panel */
function gamePanel({ columns, rows }) {
  if (rows.length === 0) return [note(choices.filter ? "Nothing matches." : "None at this tick.")];

  const shown = rows.map(({ entity, alert, cells }) =>
    entityRow(
      entity,
      alert,
      cells.map((text) => element("td", {}, text)),
    ),
  );
  return [table(columns, shown)];
}

/** @param {Difference} difference */
function differenceRow({ entity, component, field, a, b, systems }) {
  const where = [
    entity === null ? "world" : `entity ${entity}`,
    ...(systems.length > 0 ? [`written by ${systems.join(", ")}`] : []),
  ];
  const name = /^\w/.test(field) ? `${component}.${field}` : component + field;

  return entityRow(entity, false, [
    element("td", {}, name, element("small", {}, where.join(", "))),
    element("td", {}, a),
    element("td", {}, b),
  ]);
}

/** @param {Desync} desync */
function differencesPanel({ tick, a, b, count, differences, notes }) {
  const amount = count === 1 ? "1 field differs" : `${count} fields differ`;
  const cut = count > differences.length ? ` These are the first ${differences.length}.` : "";

  return [
    note(`${amount} at tick ${tick}.${cut}`),
    table(["field", `A: ${a}`, `B: ${b}`], differences.map(differenceRow), "differences"),
    ...notes.map(note),
  ];
}

export function showPanels() {
  const { about, desync, panels } = model.parts;
  const open = openPanel();

  /** @param {string} name */
  const tab = (name) =>
    element("button", { "data-panel": name, "aria-pressed": String(name === open) }, name);
  patch(byId("tabs"), panelNames().map(tab));

  const panel = panels?.find(({ name }) => name === open);
  byId("filter-row").hidden = !panel;
  byId("chat").hidden = open !== "Players" || about?.mode !== "match";

  if (panel) {
    const { matches, rows } = panel;
    setText(
      "matches",
      matches > rows.length ? `${rows.length} of ${matches}` : `${matches} in all`,
    );
    patch(byId("panel"), gamePanel(panel));
  } else {
    patch(
      byId("panel"),
      desync && open === "Differences" ? differencesPanel(desync) : playersPanel(),
    );
  }
}

export function startPanels() {
  const filter = inputById("filter");
  filter.oninput = () => choose({ filter: filter.value });

  onActivate("panel", (panel) => {
    filter.value = "";
    choose({ panel, filter: "" });
  });

  const chat = inputById("chat");
  chat.onkeydown = ({ key }) => {
    if (key !== "Enter" || !chat.value) return;
    send({ chat: { text: chat.value } });
    chat.value = "";
  };
}
