/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import {
  clickTile,
  dragBox,
  eventually,
  launchBrowser,
  pixelsOf,
  positionOf,
  Rig,
  waitForRed,
  waitForText,
} from "./rig.js";

const browser = await launchBrowser();
after(() => browser.close());

/** The tree at 10, 1 stands in a yard, whose only gate is at 7, 1. */
const yard = `
[terrain]
levels = ["""
.......@....
..........T.
..T....@....
.......@....
"""]

[[worker]]
at = [0, 0, 0]
`;

const fellFarTree = `
[[order]]
tick = 10
do = "fell"
at = [10, 1, 0]
`;

/** @param {Rig} rig */
function recordYard(rig, ticks = "2500") {
  const scenario = rig.write("yard.toml", yard + fellFarTree);
  rig.run(["isotick", "run", scenario, "--ticks", ticks, "--record", "yard.replay"]);
  return "yard.replay";
}

/**
 * @param {Page} page
 * @param {number} tick
 */
function waitForTick(page, tick) {
  return waitForText(page, "#tick", new RegExp(`^${tick}$`));
}

/**
 * @param {Page} page
 * @param {string} tool
 * @param {number[]} from
 * @param {number[]} to
 */
async function order(page, tool, from, to = from) {
  await page.getByRole("button", { name: tool, exact: true }).click();
  await dragBox(page, from, to);
}

test("a replay seeks, steps and selects, and its URL brings all that back", async (t) => {
  const rig = new Rig(browser, t);
  const { page } = await rig.view([recordYard(rig), "--json"]);
  await waitForText(page, "#clock", "tick 0 / 2500");
  await page.locator('#marks .commands[data-tick="10"]').waitFor();
  await page.locator('#marks .keyframes[data-tick="0"]').waitFor();

  await clickTile(page, [0, 0]);
  await waitForText(page, "#fields .field", "tile[0, 0, 0]");

  await page.locator("#seek").fill("100");
  await waitForText(page, "#fields .field", "tile[9, 1, 0]");
  await waitForText(page, "#panel tr", "fell10,1,0claimed0");

  await page.keyboard.press(",");
  await waitForTick(page, 99);
  await page.waitForURL(/#tick=99&select=0$/);
  const link = page.url();

  await page.keyboard.press("End");
  await waitForText(page, "#panel tr", "no free storage");

  const other = await rig.open(link);
  await waitForTick(other, 99);
  await waitForText(other, "#inspected", "Entity 0");

  await other.locator("#speed").selectOption("max");
  await other.getByRole("button", { name: "Play", exact: true }).click();
  await waitForTick(other, 2500);
});

test("the camera follows a worker into a tunnel, and levels change by hand", async (t) => {
  const rig = new Rig(browser, t);
  const levels = [".".repeat(20), ".".repeat(10) + "@".repeat(10), ".".repeat(20)];
  const hill = `[terrain]\nlevels = ${JSON.stringify(levels)}\n[[worker]]\nat = [0, 0, 0]
    [[order]]\ndo = "move"\nworker = 0\nat = [17, 0, 0]\n`;
  rig.run(["isotick", "run", rig.write("hill.toml", hill), "--ticks", "200", "--record", "hill"]);
  const { page } = await rig.view(["hill"]);

  const middle = ((await page.locator("#map").boundingBox())?.width ?? NaN) / 2;
  /** @param {number} x */
  const waitForCentre = (x) =>
    eventually(
      `${x} is in the middle`,
      async () => Math.abs((await positionOf(page, [x, 0])).x - middle) < 2,
    );

  /** @param {string} seen */
  const waitForHill = (seen) =>
    eventually(seen, async () => {
      await page.mouse.move(0, 0);
      await page.locator("#map").hover({ position: await positionOf(page, [15, 0]) });
      return (await page.locator("#hover").textContent()) === seen;
    });

  await waitForHill("open at 15, 0, 2");
  await clickTile(page, [0, 0]);
  await page.keyboard.press("f");
  await waitForCentre(0);

  await page.keyboard.press("End");
  await waitForCentre(17);
  await waitForText(page, "#level", "Level 0");
  await waitForHill("open at 15, 0, 0");

  await page.keyboard.press(">");
  await waitForHill("rock at 15, 0, 1");
  assert.equal(await page.locator("#follow").getAttribute("aria-pressed"), "false");

  await page.keyboard.press("s");
  await waitForHill("open at 15, 0, 2");
});

test("each overlay marks its own tiles, and none hides the selected worker", async (t) => {
  const rig = new Rig(browser, t);
  const { page } = await rig.view([recordYard(rig, "100")]);

  /** @type {(key: string, marked: number[], spared: number[], part?: number[]) => Promise<void>} */
  const expectToggle = async (key, marked, spared, part) => {
    const before = [await pixelsOf(page, marked), await pixelsOf(page, spared, part)];
    const isAsBefore = async () => isDeepStrictEqual(await pixelsOf(page, marked), before[0]);

    await page.keyboard.press(key);
    await eventually(`${key} changes ${marked}`, async () => !(await isAsBefore()));
    assert.deepEqual(await pixelsOf(page, spared, part), before[1]);

    await page.keyboard.press(key);
    await eventually(`${key} brings ${marked} back`, isAsBefore);
  };

  await expectToggle("r", [5, 3], [7, 3]);

  // A lone worker never trips the wall guard, so the page is told of a hit.
  await page.evaluate(async () => {
    const { model } = await import(new URL("model.js", location.href).href);
    model.parts.guardHits = [[4, 3, 0]];
  });
  await clickTile(page, [0, 0]);
  await expectToggle("g", [4, 3], [5, 3]);

  await page.locator("#seek").fill("20");
  await waitForTick(page, 20);
  await expectToggle("p", [7, 1], [5, 3]);

  // The worker now stands on the approach tile.
  await page.locator("#seek").fill("100");
  await waitForText(page, "#fields .field", "tile[9, 1, 0]");
  await expectToggle("p", [9, 1], [9, 1], [0.42, 0.64, 0.18]);
});

test("a site that is walled off turns red and raises exactly one toast", async (t) => {
  const rig = new Rig(browser, t);
  const stone = '[[item]]\nkind = "stone"\nat = [1, 0, 0]\n';
  const { page } = await rig.view([rig.write("yard.toml", yard + stone)]);
  await page.locator("#speed").selectOption("8×");

  // The wall in the gate takes the only stone.
  await order(page, "build", [7, 1]);
  await waitForText(page, "#panel tr", "build7,1,0");
  await waitForText(page, "#panel", "None at this tick");

  await order(page, "build", [4, 2]);
  await waitForText(page, "#panel tr", "waiting on children");
  await waitForRed(page, [4, 2], false);
  await waitForRed(page, [10, 1], false);
  assert.equal(await page.locator(".toast").count(), 0);

  await order(page, "fell", [10, 1]);
  await waitForRed(page, [10, 1], true);
  await waitForText(page, "#panel tr.alert", "unreachable");
  assert.deepEqual(await page.locator(".toast span").allTextContents(), [
    "fell at [10, 1, 0]: unreachable",
  ]);

  await waitForRed(page, [9, 3], false);
  await page.locator("#panel tr.alert").click();
  await waitForRed(page, [9, 3], true);
  await waitForRed(page, [5, 0], false);

  await order(page, "cancel", [8, 0], [11, 3]);
  await waitForRed(page, [10, 1], false);
});

test("a thousand alerts make one toast, and the job panel filters them", async (t) => {
  const rig = new Rig(browser, t);
  const rows = Array.from({ length: 50 }, () => ".W" + ".T".repeat(20));
  const island = `[terrain]\nlevels = ["""\n${rows.join("\n")}\n"""]\n[[worker]]\nat = [0, 0, 0]
    [[order]]\ndo = "fell"\nat = [0, 0, 0]\nto = [41, 49, 0]\n`;
  const { page } = await rig.view([rig.write("island.toml", island)]);

  await waitForText(page, ".toast", "1000 alerts");
  assert.equal(await page.locator(".toast").count(), 1);
  await waitForText(page, "#matches", "100 of 1000");

  await page.locator("#filter").fill("unreachable 41,");
  await waitForText(page, "#matches", "50 in all");
});

test("an order in a hosted match is done and recorded, and names stay text", async (t) => {
  const rig = new Rig(browser, t);
  const scenario = rig.write("yard.toml", yard);
  const host = await rig.start(["isotick", "host", scenario, "--tick-rate", "200"]);
  const name = "<script>alert(1)</script>";
  const { page, stop } = await rig.view([host.url, "--name", name, "--record", "mine.replay"]);

  await clickTile(page, [0, 0]);
  await clickTile(page, [3, 3], "right");
  await waitForText(page, "#fields .field", "tile[3, 3, 0]");

  await order(page, "fell", [1, 1], [3, 3]);
  await page.getByRole("button", { name: "Entities" }).click();
  await waitForText(page, "#panel tr", "item");

  await order(page, "fell", [5, 0]);
  await waitForText(page, ".toast", "fell:");

  await page.getByRole("button", { name: "Players" }).click();
  await page.locator("#chat").fill("<img src=x>");
  await page.keyboard.press("Enter");
  await waitForText(page, "#panel .chat", "<img src=x>");
  await waitForText(page, "#roll", /<script>alert\(1\)<\/script> [\d.]+ ms, \d+ behind/);
  assert.equal(await page.locator("body script, aside img, #toasts img").count(), 0);

  assert.deepEqual(await stop(), [0, null]);
  await waitForText(page, "#curtain:visible", "Connection lost");
  assert.match(rig.run(["isotick", "info", "mine.replay"]), /fell/);
});

test("a desync report opens at the bad tick, with both values", async (t) => {
  const rig = new Rig(browser, t);
  const scenario = rig.write("yard.toml", yard);
  const host = await rig.start([
    "isotick",
    "host",
    scenario,
    "--ticks",
    "200",
    "--tick-rate",
    "200",
  ]);
  assert.throws(() => rig.run(["isotick", "join", host.url, "--plant-desync", "40"]), {
    status: 1,
  });

  const report = readdirSync(rig.folder).find((file) => file.includes("desync")) ?? "no report";
  const { page } = await rig.view([report]);
  await waitForText(page, "#mode", "desync report");
  await waitForTick(page, 40);
  await waitForText(page, "#fields .differs", "speed");

  const [field, a, b] = await page.locator(".differences td").allTextContents();
  assert.match(field, /^walker\.speedentity 0/);
  assert.notEqual(a, b);
});

test("a damaged replay says so, and shows what can still be read", async (t) => {
  const rig = new Rig(browser, t);
  const bytes = readFileSync(join(rig.folder, recordYard(rig)));
  bytes[bytes.length >> 1] ^= 0xff;

  const { page } = await rig.view([rig.write("damaged.replay", bytes)]);
  await waitForText(page, "#banner", "damaged at byte");
  await page.locator("#marks .damage").waitFor();
  await page.locator("#seek").fill("100");
  await waitForText(page, "#panel tr", "fell");

  const stub = rig.write("stub.replay", bytes.subarray(0, 40));
  assert.throws(() => rig.run(["isotick", "view", stub, "--no-browser"]), { status: 2 });
});

test("a game's own component reaches the inspector", async (t) => {
  const rig = new Rig(browser, t);
  const { page } = await rig.view([resolve("examples/bakery/bakery.toml")], "bakery");

  await page.getByRole("button", { name: "Entities" }).click();
  await page.locator("#panel tr", { hasText: "hunger" }).first().click();
  await waitForText(page, "#fields summary", "hunger");
});

test("a game without terrain gets the inspector and the timeline", async (t) => {
  const rig = new Rig(browser, t);
  rig.run(["life", "run", "--ticks", "50", "--record", "life.replay"]);
  const { page } = await rig.view(["life.replay"], "life");

  await page.locator("#stage").waitFor({ state: "hidden" });
  await page.locator("#seek").fill("37");
  await waitForTick(page, 37);
  await waitForText(page, "#fields summary", "rows");

  await page.keyboard.press("?");
  await waitForText(page, "#help:visible", "Play or pause");
});
