// Measures the viewer's two speed targets, on 512 x 512 x 24.

/** @import { Page } from "playwright-core" */
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, Rig, waitForText } from "./rig.js";

const lastTick = 3000;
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

/**
 * Runs in the page. The mean milliseconds of a frame over two seconds of play. It counts the
 * taking in of updates, and reads a pixel back so that the drawing is really done.
 */
async function timeFrames() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#map"));
  const { socket } = await import(new URL("connection.js", location.href).href);
  const [askForFrame, takeUpdate] = [window.requestAnimationFrame, socket.onmessage];
  let frames = 0;
  let spent = 0;

  /** @param {() => void} work */
  const time = (work) => {
    const start = performance.now();
    work();
    spent += performance.now() - start;
  };
  socket.onmessage = (/** @type {MessageEvent} */ event) => time(() => takeUpdate(event));
  window.requestAnimationFrame = (draw) =>
    askForFrame((now) => {
      frames++;
      time(() => draw(now));
      time(() => canvas.getContext("2d")?.getImageData(0, 0, 1, 1));
    });

  await new Promise((done) => setTimeout(done, 2000));
  [window.requestAnimationFrame, socket.onmessage] = [askForFrame, takeUpdate];
  return spent / frames;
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
 * @param {string} speed
 */
async function play(page, speed) {
  await page.locator("#speed").selectOption(speed);
  await page.locator("#play").click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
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
  await play(page, "1×");
  await waitForText(page, "#tick", /^2[1-9]\d$|^[3-9]\d\d$/);

  const milliseconds = await page.evaluate(timeFrames);
  await page.close();
  await stop();
  return milliseconds;
}

/**
 * The ticks that a replay gets through in two seconds at full speed.
 * @param {string} replay
 * @param {string[]} keys
 * @param {boolean} isWatched
 */
async function ticksPlayed(replay, keys, isWatched) {
  const { page, stop, output } = await openView(replay, keys);
  await play(page, "max");
  await Promise.all([sleep(2000), isWatched || page.close()]);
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
