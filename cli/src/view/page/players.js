/** @import { Player } from "./protocol.js" */
import { byId, element, note, patch, table } from "./dom.js";
import { model } from "./model.js";
import { css, numberedColour } from "./palette.js";

/** @param {Player} player */
function nameOf({ name, owner }) {
  const swatch = element("i", {
    class: "swatch",
    style: `background: ${css(numberedColour(owner))}`,
  });
  return element("span", { class: "player" }, swatch, name);
}

/** @param {Player} player */
function lagOf({ presence, roundTripMicroseconds, ticksBehind }) {
  if (presence !== "here") return presence;
  if (roundTripMicroseconds === undefined) return "";
  return `${(roundTripMicroseconds / 1000).toFixed(1)} ms, ${ticksBehind} behind`;
}

/** The players, and under them the chat and the log, newest first. */
export function playersPanel() {
  const { players = [], lines = [] } = model.parts;

  const rows = players.map((player) =>
    element(
      "tr",
      {},
      element("td", {}, nameOf(player), player.you ? " (you)" : ""),
      element("td", {}, String(player.owner ?? "spectator")),
      element("td", {}, lagOf(player) || "here"),
    ),
  );
  const log = lines.map(({ kind, text }) => element("li", { class: kind }, text)).reverse();

  return [
    rows.length > 0
      ? table(["player", "owner", "link"], rows)
      : note("Nobody has joined by this tick."),
    ...(log.length > 0 ? [element("ul", { class: "log" }, ...log)] : []),
  ];
}

/** The line of those present, in the footer of a match. */
export function showRoll() {
  const present = (model.parts.players ?? []).filter(({ presence }) =>
    ["here", "away"].includes(presence),
  );
  patch(
    byId("roll"),
    present.map((player) =>
      element("span", {}, nameOf(player), " ", element("small", {}, lagOf(player))),
    ),
  );
}
