// Measures the viewer's two speed targets on 512 x 512 x 24, for tests/bench/viewer_bench.cpp. Both
// are in CPU time, so that the browser and the program do not count each other where they share
// cores. For each view it prints a line of numbers and then the view's name:
//
//   milliseconds a frame with 100 workers, and with 10,000; frames a second with 10,000; the
//   percent by which an open tab slows 10,000 workers

/** @import { Page } from "playwright-core" */
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, Rig, waitForText } from "./rig.js";

const firstTick = 1000;
const lastTick = 6000;
const rounds = 6;
const frameSeconds = 3;
const playSeconds = 2;

/** Each is the keys that lead to it from the view that a replay opens with, job table and all. */
const views = { "as it opens": [], "zoomed out": ["-", "-", "-", "-"], "the whole map": ["0"] };

const browser = await launchBrowser();
const rig = new Rig(browser);

/**
 * A replay that begins when all are at work, and their goods lie about.
 * @param {number} workers
 */
function record(workers) {
  const scenario = `[terrain]\nsize = [512, 512, 24]\n[[worker]]\ncount = ${workers}\n[[bot]]\n`;
  const [whole, replay] = [`${workers}.whole`, `${workers}.replay`];
  const [from, to] = [String(firstTick), String(lastTick)];

  rig.run(["isotick", "run", rig.write("run.toml", scenario), "--ticks", to, "--record", whole]);
  rig.run(["isotick", "cut", whole, "--from", from, "--to", to, "--out", replay]);
  return replay;
}

/**
 * Runs in the page. It reads a pixel back after each frame, so that the drawing is really done.
 * @param {number} seconds
 */
async function countFrames(seconds) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#map"));
  const askForFrame = window.requestAnimationFrame;
  let frames = 0;

  window.requestAnimationFrame = (draw) =>
    askForFrame((now) => {
      draw(now);
      canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
      frames++;
    });

  await new Promise((done) => setTimeout(done, 1000 * seconds));
  window.requestAnimationFrame = askForFrame;
  return frames;
}

/** @param {number | undefined} pid */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/**
 * @param {string} replay
 * @param {string[]} keys
 */
async function openView(replay, keys) {
  const viewer = await rig.view([replay, "--json"]);
  await viewer.page.evaluate(async () => {
    const { centreOn } = await import(new URL("camera.js", location.href).href);
    centreOn(256, 256);
  });
  for (const key of [...keys, "ArrowLeft"]) await viewer.page.keyboard.press(key);
  await waitForText(viewer.page, "#panel td", /./);
  return viewer;
}

/**
 * @param {Page} page
 * @param {number} speed In percent.
 */
function play(page, speed) {
  return page.evaluate(async (percent) => {
    const { steer } = await import(new URL("timeline.js", location.href).href);
    steer({ playing: true, speed: percent });
  }, speed);
}

/**
 * All that the page's thread does, with scripts, layout and painting, for each frame that it draws.
 * @param {string} replay
 * @param {string[]} keys
 */
async function timeFrames(replay, keys) {
  const { page, stop } = await openView(replay, keys);
  await play(page, 100);
  await page.waitForFunction(
    (tick) => Number(document.querySelector("#tick")?.textContent) > tick,
    firstTick + 40,
  );

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const frames = await page.evaluate(countFrames, frameSeconds);
  const { metrics } = await devtools.send("Performance.getMetrics");
  await page.close();
  await stop();

  const seconds = metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  return { milliseconds: (1000 * seconds) / frames, rate: frames / frameSeconds };
}

/**
 * The ticks that a replay gets through at full speed, for each second of the program's CPU time.
 * @param {string} replay
 * @param {string[]} keys
 * @param {boolean} isWatched
 */
async function tickRate(replay, keys, isWatched) {
  const { page, stop, output, pid } = await openView(replay, keys);
  await play(page, 1_000_000);
  const start = cpuSeconds(pid);
  const deadline = Date.now() + 60_000;

  if (!isWatched) await page.close();
  while (cpuSeconds(pid) < start + playSeconds && Date.now() < deadline) await sleep(5);
  const seconds = cpuSeconds(pid) - start;
  await stop();
  await page.close();

  const { tick } = JSON.parse(output.at(-1) ?? "");
  if (tick === lastTick) throw new Error("this machine needs a longer replay: raise lastTick");
  return (tick - firstTick) / seconds;
}

try {
  const [few, many] = [record(100), record(10_000)];

  for (const [name, keys] of Object.entries(views)) {
    const [quick, slow] = [await timeFrames(few, keys), await timeFrames(many, keys)];

    // Each goes first in turn, so that a machine whose speed drifts favours neither.
    let [unwatched, watched] = [0, 0];
    for (let round = 0; round < rounds; round++) {
      if (round % 2 === 0) unwatched += await tickRate(many, keys, false);
      watched += await tickRate(many, keys, true);
      if (round % 2 === 1) unwatched += await tickRate(many, keys, false);
    }

    const slowdown = 100 * (unwatched / watched - 1);
    const numbers = [quick.milliseconds, slow.milliseconds, slow.rate, slowdown];
    console.log(...numbers.map((number) => number.toFixed(2)), name);
  }
} finally {
  await rig.close();
  await browser.close();
}
