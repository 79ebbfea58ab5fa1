// Opens the real page in a real Chromium: the single file from disk, or from the real server.
// SPRAGUE and CHROMIUM name other programs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "../../../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SPRAGUE = process.env.SPRAGUE ?? join(TARGET, "debug/sprague");
export const SINGLE_FILE = join(TARGET, "sprague.html");
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const sprague = (...args) => execFileSync(SPRAGUE, args, { encoding: "utf8" });
export const sees = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
export const stone = (page, heap, index) =>
  page
    .locator(".heap")
    .nth(heap - 1)
    .locator(".stone")
    .nth(index);
export const sizes = (page) => page.locator(".heap-label strong").allTextContents();
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
export const replied = (page, moves) =>
  page
    .locator(".log li")
    .nth(moves - 1)
    .waitFor();

export function findProgram(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = paths.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not installed: run ./test`);
  return found;
}

export const fromDisk = () => browse(pathToFileURL(SINGLE_FILE).href, () => {});

export async function startServer(...flags) {
  const server = spawn(SPRAGUE, ["serve", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: line.match(/http:\S+/)[0], stop: () => server.kill() };
}

export async function fromServer(...flags) {
  const { url, stop } = await startServer(...flags);
  return browse(url, stop);
}

/** Stops the clock in the engine's workers, so that a slow machine never meets the time limit. */
function stopClock() {
  window.Blob = class extends Blob {
    constructor(parts, options) {
      const isWorker = options?.type === "text/javascript";
      super(isWorker ? ["performance.now = () => 0;", ...parts] : parts, options);
    }
  };
}

function holdEngine() {
  const { compile } = WebAssembly;
  const released = new Promise((resolve) => (window.release = resolve));
  WebAssembly.compile = (bytes) => released.then(() => compile(bytes));
}

async function browse(url, end) {
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-quic"],
  });
  const isOwn = (address) => address.startsWith(url) || /^(blob|data):/.test(address);

  /**
   * Opens the page, and gathers what no page may do in `faults`. It waits for the engine's start,
   * unless `isHeld` holds that back until the page's `release()` is called.
   */
  async function open(keys = {}, { isHeld = false, ...settings } = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ locale: "en-GB", permissions, ...settings });
    // It only turns a hang into a failure.
    page.setDefaultTimeout(Number(process.env.SPRAGUE_TEST_PATIENCE ?? 300_000));
    page.faults = [];
    page.on("pageerror", (error) => page.faults.push(error.stack));
    page.on("dialog", (dialog) => page.faults.push(dialog.message()));
    page.on(
      "console",
      (note) => /Policy|Trusted/.test(note.text()) && page.faults.push(note.text()),
    );
    page.on("request", (request) => isOwn(request.url()) || page.faults.push(request.url()));
    await page.addInitScript(stopClock);
    if (isHeld) await page.addInitScript(holdEngine);
    await page.goto(typeof keys === "string" ? keys : `${url}#${new URLSearchParams(keys)}`);
    if (!isHeld) await page.waitForSelector("#gallery button");
    return page;
  }

  return {
    url,
    open,
    scenario: (name, keys, steps, settings) =>
      test(name, async (context) => {
        const page = await open(keys, settings);
        context.after(() => page.close());
        await steps(page);
        assert.deepEqual(page.faults, []);
      }),
    async stop() {
      await browser.close();
      end();
    },
  };
}
