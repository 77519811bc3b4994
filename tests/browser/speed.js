// Measures the viewer's two speed targets, on 512 x 512 x 24. Both are in CPU time, so that the
// browser and the program do not count each other where they share cores.

/** @import { Page } from "playwright-core" */
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, Rig, waitForText } from "./rig.js";

const lastTick = 5000;
const rounds = 3;

/** Each is the keys that lead to it from the view that a replay opens with. */
const views = { "as it opens": [], "zoomed out": ["-", "-", "-", "-"], "the whole map": ["0"] };

const browser = await launchBrowser();
const rig = new Rig(browser);

/** @param {number[]} values */
function median(values) {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

/** @param {number} workers */
function record(workers) {
  const scenario = `[terrain]\nsize = [512, 512, 24]\n[[worker]]\ncount = ${workers}\n[[bot]]\n`;
  const replay = `${workers}.replay`;
  const ticks = String(lastTick);
  rig.run([
    "isotick",
    "run",
    rig.write("run.toml", scenario),
    "--ticks",
    ticks,
    "--record",
    replay,
  ]);
  return replay;
}

/** Runs in the page. It reads a pixel back after each frame, so that the drawing is really done. */
async function countFramesForTwoSeconds() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#map"));
  const askForFrame = window.requestAnimationFrame;
  let frames = 0;

  window.requestAnimationFrame = (draw) =>
    askForFrame((now) => {
      draw(now);
      canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
      frames++;
    });

  await new Promise((done) => setTimeout(done, 2000));
  window.requestAnimationFrame = askForFrame;
  return frames;
}

/**
 * All the milliseconds that the page's scripts take, for each frame that they draw.
 * @param {Page} page
 */
async function timeFrames(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const frames = await page.evaluate(countFramesForTwoSeconds);

  const { metrics } = await devtools.send("Performance.getMetrics");
  return (1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN)) / frames;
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
 * @param {string} replay
 * @param {string[]} keys
 */
async function frameTime(replay, keys) {
  const { page, stop } = await openView(replay, keys);

  // The job table is refreshed by the clock and not for each frame, so it is kept out of the mean.
  await page.getByRole("button", { name: "Players" }).click();
  await page.locator("#seek").fill("200");
  await waitForText(page, "#tick", "200");
  await play(page, 100);
  await waitForText(page, "#tick", /^2[1-9]\d$|^[3-9]\d\d$/);

  const milliseconds = await timeFrames(page);
  await page.close();
  await stop();
  return milliseconds;
}

/**
 * The ticks that a replay gets through in three seconds at full speed.
 * @param {string} replay
 * @param {string[]} keys
 * @param {boolean} isWatched
 */
async function ticksPlayed(replay, keys, isWatched) {
  const { page, stop, output, pid } = await openView(replay, keys);
  await play(page, 1_000_000);
  const end = cpuSeconds(pid) + 3;
  const deadline = Date.now() + 60_000;

  if (!isWatched) await page.close();
  while (cpuSeconds(pid) < end && Date.now() < deadline) await sleep(5);
  await stop();
  await page.close();

  const { tick } = JSON.parse(output.at(-1) ?? "");
  if (tick === lastTick) throw new Error("this machine needs a longer replay: raise lastTick");
  return tick;
}

try {
  const [few, many] = [record(100), record(10_000)];

  for (const [name, keys] of Object.entries(views)) {
    const [quick, slow] = [await frameTime(few, keys), await frameTime(many, keys)];
    const ratios = [];
    for (let round = 0; round < rounds; round++) {
      ratios.push((await ticksPlayed(many, keys, false)) / (await ticksPlayed(many, keys, true)));
    }

    console.log(`${name}:
  a frame takes ${quick.toFixed(2)} ms with 100 workers and ${slow.toFixed(2)} ms with 10,000: \
${(slow / quick).toFixed(2)} times (at most 2)
  an open tab slows 10,000 workers by ${(100 * median(ratios) - 100).toFixed(1)}% (at most 10%)`);
  }
} finally {
  await rig.close();
  await browser.close();
}
