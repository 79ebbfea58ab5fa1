// A contestant's job in the single file from disk: a problem, its sample, a guess and the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { clipboard, fromDisk, sees, sprague } from "./browser.js";

const site = await fromDisk();
const { scenario } = site;
const folder = mkdtempSync(join(tmpdir(), "sprague-"));
after(() => site.stop().then(() => rmSync(folder, { recursive: true })));

/** Presses Copy, and gives what it copied. */
async function copied(page) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.click("#copy");
  for (;;) {
    const text = await clipboard(page);
    if (text) return text;
  }
}

scenario(
  "the copied program passes several cases",
  { game: "take 1, 3, 4", tab: "submit" },
  async (page) => {
    await page.click("#starters [value=cases]");
    await sees(page, "#output", "First");
    const problem = await page.inputValue("#rule");
    const own = problem
      .replace("1..1000", "1..1e18")
      .replace("First", "Bo")
      .replace("Second", "Lan");
    await page.fill("#rule", own);
    await sees(page, "#output", "Bo");
    await page.fill("#input", "2\r\n7\r\n1e3 x");
    await sees(page, "#run-notes", "goes on after");
    const program = join(folder, "sol");
    execFileSync("g++", ["-x", "c++", "-o", program, "-"], { input: await copied(page) });
    const isLost = [true];
    for (let n = 1; n <= 60; n++) isLost.push(![1, 3, 4].some((take) => isLost[n - take]));
    const heaps = isLost.map((_, n) => n).slice(1);
    const answers = heaps.map((n) => (isLost[n] ? "Lan\n" : "Bo\n")).join("");
    const run = (input) => execFileSync(program, { input, encoding: "utf8" });
    assert.equal(run(`60\n${heaps.join("\n")}\n`), answers);
    assert.equal(run("2\n999999999999999999\n1000000000000000000\n"), "Lan\nBo\n");
  },
);

scenario("each example prints its sample, and has a program", {}, async (page) => {
  await page.click("#shelves [value=examples]");
  for (const { name, output } of JSON.parse(sprague("examples", "--json")).examples) {
    await page.click(`#gallery [value="${name}.game"]`);
    await page.waitForSelector("#panel:not([inert]) #run-notes .basis");
    assert.equal(await page.textContent("#output"), output, name);
  }
  await page.click('#gallery [value="winner.game"]');
  await page.click("#panel:not([inert]) >> text=Pascal");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(file.suggestedFilename(), "sol.pas");
  assert.match(readFileSync(await file.path(), "utf8"), /Bom[^]*end\.\n$/);
  await page.fill("#input", "3\n1 2");
  await sees(page, "#run-notes", "The input ends too early");
});

scenario("Copy at once gives the new program", { tab: "law" }, async (page) => {
  await page.waitForSelector("#source");
  await page.fill("#largest", "2^63 - 2");
  await page.click("text=Rust");
  const wanted = (...flags) => sprague("code", "take 1..n", "--lang", "rust", ...flags);
  assert.equal(await copied(page), wanted("--size", "0..9223372036854775806"));
  await page.fill("#largest", "1,000");
  assert.equal(await copied(page), wanted("--size", "0..1000"));
  await page.fill("#largest", "1,5");
  await page.click("#copy");
  await sees(page, ".listing", "type one such as 1000");
});

scenario(
  "a game of tuples gets a program as it stands",
  { game: "silver-dollar", tab: "law" },
  async (page) => {
    await sees(page, "#source", "silver dollar");
    await page.selectOption("#order", "any");
    await sees(page, ".listing .notice", "fields above");
  },
);

scenario(
  "a guess is refuted, and then proved",
  { game: "take 1, 3, 4", tab: "law" },
  async (page) => {
    for (const [claim, verdict] of [
      ["n % 7 == 0", /Refuted.*2 is won/],
      ["m % 7", /Unknown name “m”/],
      ["n % 7 in [0, 2]", /Proved.*Automata/],
    ]) {
      await page.fill("#claim", claim);
      await page.press("#claim", "Enter");
      await sees(page, "#decision", verdict);
    }
  },
);

scenario("with no law there are clues", { game: "squares", tab: "law" }, async (page) => {
  await sees(page, "#first-lost", "0, 2, 5, 7, 10");
});

scenario("the reference is inside the page", {}, async (page) => {
  await page.click("text=How to write a rule");
  await sees(page, ".primer", "let m = 5");
  await page.click("#open-reference");
  await sees(page, "#reference dd", "take-and-break");
  await page.keyboard.press("Escape");
  await page.locator("#reference").waitFor({ state: "hidden" });
});
