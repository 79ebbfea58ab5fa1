// The main path in Firefox, from disk. FIREFOX names another program.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { SINGLE_FILE, findProgram } from "./browser.js";

test("a game, its law, a sample and the program", async (context) => {
  // Playwright drives only its own build of Firefox.
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
    extraPrefsFirefox: { "intl.accept_languages": "en" },
    timeout: 300_000,
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(300_000);
  page.on("pageerror", (error) => faults.push(error));
  const sees = (selector, text) => page.waitForSelector(`${selector}::-p-text(${text})`);
  const click = (selector) => page.locator(selector).click();
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(`${pathToFileURL(SINGLE_FILE)}#game=nim&position=4`);
  await click(".stone");
  await sees("#status", "You win");
  await click("#tab-law");
  await sees("#formula ", "= n");
  await click("#shelves [value=examples]");
  await click("#gallery button");
  await sees("#output", "Bom");
  await sees("#source ", "Cuoi");
  assert.deepEqual(faults, []);
});
