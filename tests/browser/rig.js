// Runs the real programs and a real Chromium. Whatever a test starts ends with it.

/** @import { TestContext } from "node:test" */
/** @import { Browser, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const programs = resolve(process.env.ISOTICK_PROGRAMS ?? "build/bin");

export function launchBrowser() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

export class Rig {
  folder = mkdtempSync(join(tmpdir(), "isotick-browser-"));

  /** @type {(() => unknown)[]} */
  #cleanups = [];

  /** @type {string[]} What pages have thrown or logged as errors. */
  #errors = [];

  /**
   * @param {Browser} browser
   * @param {TestContext} [test] Without one, call `close`.
   */
  constructor(browser, test) {
    this.browser = browser;
    test?.after(() => this.close());
  }

  async close() {
    for (const cleanup of this.#cleanups.reverse()) await cleanup();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.#errors, []);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} contents
   */
  write(name, contents) {
    writeFileSync(join(this.folder, name), contents);
    return name;
  }

  get #place() {
    const { folder } = this;
    return { cwd: folder, env: { ...process.env, TMPDIR: folder, XDG_STATE_HOME: folder } };
  }

  /** @param {string[]} command */
  run([program, ...words]) {
    return execFileSync(join(programs, program), words, {
      ...this.#place,
      stdio: "pipe",
    }).toString();
  }

  /**
   * Starts a program, and waits for the first URL or invite that it prints.
   * @param {string[]} command
   */
  async start([program, ...words]) {
    const child = spawn(join(programs, program), words, this.#place);
    const ended = once(child, "close");
    const stop = () => (child.kill(), ended);
    this.#cleanups.push(stop);

    let log = "";
    child.stderr.on("data", (text) => (log += text));

    /** @type {string[]} */
    const output = [];

    /** @type {string} */
    const url = await new Promise((found, failed) => {
      ended.then(() => failed(new Error(`${program} printed no URL: ${log}`)), failed);
      createInterface(child.stdout).on("line", (line) => {
        output.push(line);
        for (const [match] of line.matchAll(/\w+:\/\/[^\s"']+/g)) found(match);
      });
    });
    return { url, output, stop, pid: child.pid };
  }

  /** @param {string} url */
  async open(url) {
    const page = await this.browser.newPage({ viewport: { width: 1360, height: 800 } });
    this.#cleanups.push(() => page.close());
    page.on("pageerror", (error) => this.#errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const isError = message.type() === "error" && !message.text().includes("WebSocket");
      if (isError) this.#errors.push(message.text());
    });

    await page.goto(url);
    await page.locator("#curtain").waitFor({ state: "hidden" });
    return page;
  }

  /**
   * @param {string[]} words What follows `view`.
   * @param {string} [program]
   */
  async view(words, program = "isotick") {
    const viewer = await this.start([program, "view", ...words, "--no-browser"]);
    return { ...viewer, page: await this.open(viewer.url) };
  }
}

/**
 * The middle of a tile, in the canvas's pixels.
 * @param {Page} page
 * @param {number[]} tile
 */
export function positionOf(page, tile) {
  return page.evaluate(async ([x, y]) => {
    const { origin, tileSize } = await import(new URL("camera.js", location.href).href);
    return { x: origin()[0] + (x + 0.5) * tileSize(), y: origin()[1] + (y + 0.5) * tileSize() };
  }, tile);
}

/**
 * @param {Page} page
 * @param {number[]} tile
 * @param {"left" | "right"} [button]
 */
export async function clickTile(page, tile, button) {
  await page.locator("#map").click({ position: await positionOf(page, tile), button });
}

/**
 * @param {Page} page
 * @param {number[]} from
 * @param {number[]} to
 */
export async function dragBox(page, from, to) {
  await page.locator("#map").hover({ position: await positionOf(page, from) });
  await page.mouse.down();
  await page.locator("#map").hover({ position: await positionOf(page, to) });
  await page.mouse.up();
}

/**
 * The canvas's bytes in a part of a tile, once what is gliding now has arrived and been drawn.
 * @param {Page} page
 * @param {number[]} tile
 * @param {number[]} [part] Its left, top and side, as shares of the tile's side.
 */
export async function pixelsOf(page, [x, y], [left, top, side] = [0, 0, 1]) {
  const from = await positionOf(page, [x - 0.5 + left, y - 0.5 + top]);
  const to = await positionOf(page, [x - 0.5 + left + side, y]);

  return page.evaluate(
    async (square) => {
      const { model } = await import(new URL("model.js", location.href).href);
      await new Promise((rested) => setTimeout(rested, model.restsAt + 1 - performance.now()));
      await new Promise(requestAnimationFrame);

      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#map"));
      const context = canvas.getContext("2d");
      return [...(context?.getImageData(square.x, square.y, square.side, square.side).data ?? [])];
    },
    { ...from, side: to.x - from.x },
  );
}

/**
 * @param {string} what For the error, if it does not come about in half a minute.
 * @param {() => Promise<boolean>} holds
 */
export async function eventually(what, holds) {
  for (const end = Date.now() + 30_000; !(await holds()); await sleep(30)) {
    assert.ok(Date.now() < end, what);
  }
}

/**
 * Waits until the canvas shows a tile as mostly red, or as not.
 * @param {Page} page
 * @param {number[]} tile
 * @param {boolean} wanted
 */
export function waitForRed(page, tile, wanted) {
  return eventually(`${tile} is ${wanted ? "" : "not "}red`, async () => {
    const bytes = await pixelsOf(page, tile);
    const red = bytes.filter((byte, at) => at % 4 === 0 && byte > bytes[at + 1] + 40).length;
    return red > bytes.length / 4 / 3 === wanted;
  });
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export function waitForText(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}
