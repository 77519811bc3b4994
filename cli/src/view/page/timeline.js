// The footer: play, pause, speed, and for a replay the timeline.

/** @import { MarkKind, Steer } from "./protocol.js" */
import { send } from "./connection.js";
import { byId, element, inputById, onActivate, patch, setText } from "./dom.js";
import { model } from "./model.js";

const matchSpeeds = [25, 50, 100, 200, 400, 800];
const replaySpeeds = [...matchSpeeds, 1600, 6400, 1_000_000];

/** @type {MarkKind[]} */
const markKinds = ["commands", "keyframes", "alerts", "damage"];

/** @type {Map<string, HTMLElement>} Marks are only ever added, as the replay is surveyed. */
const marks = new Map();

const slider = inputById("seek");
let isDragging = false;

/** @param {Steer} wish */
export function steer(wish) {
  send({ steer: wish });
}

export function togglePlaying() {
  steer({ playing: !model.parts.clock?.playing });
}

/** @param {number} step */
export function stepBy(step) {
  if (model.parts.about?.mode !== "match") steer({ playing: false, step });
}

/** With the present speed, which another player may have set to anything. */
function speeds() {
  const usual = model.parts.about?.mode === "match" ? matchSpeeds : replaySpeeds;
  return [...new Set([...usual, model.parts.clock?.speed ?? 100])].sort((a, b) => a - b);
}

/** @param {number} steps */
export function changeSpeed(steps) {
  steer({ speed: speeds()[speeds().indexOf(model.parts.clock?.speed ?? 100) + steps] });
}

export function showClock() {
  const { about, clock } = model.parts;
  if (!about || !clock) return;

  setText("tick", String(clock.tick));
  setText("last-tick", String(about.last ?? ""));
  setText("tick-time", `${((clock.tickMicroseconds ?? 0) / 1000).toFixed(2)} ms a tick`);
  byId("play").ariaLabel = clock.playing ? "Pause" : "Play";

  slider.min = String(about.first ?? 0);
  slider.max = String(about.last ?? 0);
  if (!isDragging) slider.value = String(clock.seeking?.tick ?? clock.tick);

  const { seeking } = clock;
  setText("seeking", seeking ? `Seeking to tick ${seeking.tick}: ${seeking.percent}%` : "");

  const menu = inputById("speed");
  if (menu.value === String(clock.speed) && menu.childElementCount === speeds().length) return;

  /** @param {number} speed */
  const option = (speed) =>
    element("option", { value: speed }, speed === replaySpeeds.at(-1) ? "max" : `${speed / 100}×`);
  patch(menu, speeds().map(option));
  menu.value = String(clock.speed);
}

export function showMarks() {
  const { about, timeline, desync } = model.parts;
  if (!about || !timeline) return;
  const { first = 0, last = 0 } = about;

  /**
   * @param {string} kind
   * @param {number} tick
   * @param {string} title
   */
  const show = (kind, tick, title) => {
    const key = `${kind} ${tick}`;
    const style = `left: ${(100 * (tick - first)) / Math.max(last - first, 1)}%`;
    const mark =
      marks.get(key) ?? element("i", { class: `mark ${kind}`, style, "data-tick": tick });

    if (!marks.has(key)) byId("marks").append(mark);
    if (mark.title !== title) mark.title = title;
    marks.set(key, mark);
  };

  for (const kind of markKinds) {
    for (const [tick, count] of timeline[kind])
      show(kind, tick, `${kind} from tick ${tick}: ${count}`);
  }
  if (desync) show("desync", desync.tick, `desync at tick ${desync.tick}`);
}

export function startTimeline() {
  byId("play").onclick = togglePlaying;
  byId("step-back").onclick = () => stepBy(-1);
  byId("step-on").onclick = () => stepBy(1);
  byId("speed").onchange = () => steer({ speed: Number(inputById("speed").value) });
  onActivate("tick", (tick) => steer({ playing: false, tick: Number(tick) }));

  slider.oninput = () => steer({ tick: Number(slider.value) });
  slider.onpointerdown = () => (isDragging = true);
  slider.onpointerup = slider.onpointercancel = () => (isDragging = false);
}
