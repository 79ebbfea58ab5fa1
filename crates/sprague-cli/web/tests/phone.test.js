// The single file from disk, by touch at a phone's width.

import assert from "node:assert/strict";
import { after } from "node:test";
import { PHONE, fromDisk, sees } from "./browser.js";

const site = await fromDisk();
const { scenario } = site;
after(() => site.stop());

/** Whether all of it is on the screen, with nothing over its middle. */
const isInView = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((node) => {
      const { top, bottom, left, right } = node.getBoundingClientRect();
      const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return top >= -1 && bottom <= innerHeight + 1 && node.contains(above);
    });

scenario(
  "a hint and the result are in view",
  { position: "30 30 30 30 30 30 1" },
  async (page) => {
    await page.tap("#hint");
    await page.waitForSelector("#accept");
    assert.ok(await isInView(page, "#advice"));
    assert.ok(await isInView(page, ".hinted"));
    await page.fill("#position", "0 0 0 0 0 0 0 0 0 0 0 1");
    await sees(page, ".heap-label", "Heap 12");
    await page.tap(".stone");
    await sees(page, "#status", "You win");
    assert.ok(await isInView(page, "#status"));
  },
  PHONE,
);

scenario(
  "Copy does not cover the code",
  { tab: "law" },
  async (page) => {
    await page.waitForSelector("#source");
    const [copy, source] = await Promise.all(
      ["#copy", "#source"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(copy.y + copy.height <= source.y);
  },
  PHONE,
);

scenario(
  "every tab of every kind of game fits",
  {},
  async (page) => {
    const marks = {
      play: ".heap",
      why: ".ledger",
      table: "#chart",
      law: "h3",
      submit: "#starters",
    };
    const fits = async (what) =>
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340, what);
    for (const game of ["nim", "lasker", "fibonacci", "cut", "chomp", "silver-dollar"]) {
      await page.tap(`#gallery [value=${game}]`);
      for (const [tab, mark] of Object.entries(marks)) {
        await page.tap(`#tab-${tab}`);
        await page.waitForSelector(`#panel:not([inert]) ${mark}`);
        await fits(`${game} ${tab}`);
      }
    }
    await page.tap("#starters [value=cases]");
    await sees(page, "#output", /\w/);
    await fits("a problem");
  },
  { ...PHONE, viewport: { width: 340, height: 700 }, colorScheme: "dark", locale: "vi-VN" },
);
