// Games against the engine, in the single file from disk.

import assert from "node:assert/strict";
import { after } from "node:test";
import { fromDisk, replied, sees, sizes, sprague, stone } from "./browser.js";

const site = await fromDisk();
const { scenario } = site;
after(() => site.stop());

const ownMove = (page, text) => sees(page, ".log .own", text);

scenario("hints win a game to its end", { game: "nim", position: "1 2 4" }, async (page) => {
  for (let moves = 2; ; moves += 2) {
    await page.click("#hint");
    await page.waitForSelector(".stone.hinted");
    await page.click("#accept");
    await Promise.race([replied(page, moves), sees(page, "#status", "You win")]);
    if ((await page.textContent("#status")) === "You win!") break;
  }
  assert.deepEqual(await sizes(page), ["0", "0", "0"]);
});

scenario(
  "a careless click loses, and undo mends it",
  { game: "nim", position: "2 3" },
  async (page) => {
    await stone(page, 2, 0).click();
    await sees(page, "#status", "The engine wins");
    await page.click("#undo");
    await sees(page, "#status", "Your turn");
    assert.deepEqual(await sizes(page), ["2", "3"]);
  },
);

scenario("an illegal stone is explained", { game: "take 1, 3", position: "6" }, async (page) => {
  await stone(page, 1, 4).click();
  await sees(page, "#advice", "You may take 1, 3");
});

scenario(
  "stones split at a gap or around a stone",
  { game: "grundy", position: "7" },
  async (page) => {
    await page.locator(".cut").nth(4).click();
    await sees(page, ".log .own", "7 → 5 + 2");
    await page.click("#gallery [value=kayles]");
    await sees(page, ".heap-label", "9");
    await stone(page, 1, 3).click();
    await page.click("text=take 2 (9 → 3 + 4) >> visible=true");
    await sees(page, ".log .own", "take 2 from heap 1");
  },
);

scenario("the keyboard is enough", { game: "nim", position: "3 3" }, async (page) => {
  await page.focus("#restart");
  for (const key of ["Tab", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await replied(page, 2);
  assert.deepEqual(await sizes(page), ["1", "1"]);
  await page.focus("#tab-play");
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".verdict", "The engine wins");
});

scenario("Why names you and the engine", { position: "3 5 7", first: "engine" }, async (page) => {
  await replied(page, 1);
  await page.click("#tab-why");
  await sees(page, ".verdict", "The engine wins with best play");
  await sees(page, ".lead", "Every move of yours loses");
  await sees(page, "#meaning", "Grundy value is the least");
  await page.goto(`${site.url}#position=4&moves=1 -> 0&tab=why`);
  await sees(page, ".verdict", "You win!");
});

scenario("the cell that is clicked is played", { game: "treblecross" }, async (page) => {
  await stone(page, 1, 5).click();
  await ownMove(page, "play cell 6 of heap 1 (11 → 3 + 3)");
  await page.click("#gallery [value=dawson]");
  await sees(page, ".heap-label", "12");
  for (const [pin, left] of [
    [1, "10"],
    [2, "9"],
    [6, "4 + 5"],
    [7, "5 + 4"],
    [12, "10"],
  ]) {
    await stone(page, 1, pin - 1).click();
    await ownMove(page, `play cell ${pin} of heap 1 (12 → ${left})`);
    await page.click("#restart");
    await page.locator(".log li").first().waitFor({ state: "detached" });
  }
});

scenario("parts stay where they were left", { game: "kayles", position: "9 1 1" }, async (page) => {
  await page.goto(`${site.url}#game=kayles&position=9&moves=1 -> 2 %2B 6 @6&first=engine`);
  await sees(page, ".log", "9 → 6 + 2");
  assert.deepEqual(await sizes(page), ["6", "2"]);
  await page.click("#tab-why");
  await page.waitForSelector(".ledger");
  assert.deepEqual(await page.locator("tbody td:first-of-type").allTextContents(), ["6", "2"]);
  await page.click("#tab-play");
  await page.fill("#move", "1 -> 4 + 1");
  await page.press("#move", "Enter");
  await ownMove(page, "take 1 from heap 1 (6 → 4 + 1)");
  await page.click("text=You start");
  await stone(page, 1, 6).click();
  await page.click(".heap .choices >> text=take 1 (9 → 6 + 2)");
  await ownMove(page, "9 → 6 + 2");
});

scenario("each game has its own picture and words", { game: "chomp" }, async (page) => {
  await page.waitForSelector(".poison");
  await page.locator(".bar > div").nth(1).locator(".square").nth(2).click();
  await ownMove(page, "eat from row 2, column 3");
  await page.click("#gallery [value=silver-dollar]");
  await page.locator(".cell").nth(7).click();
  await ownMove(page, "slide the coin from 9 to 7");
  await page.click("#gallery [value=cut]");
  await page
    .locator(".sheet .upright")
    .nth(3)
    .click({ position: { x: 8, y: 10 } });
  await ownMove(page, "cut 6 × 4 into 4 × 4 and 2 × 4");
  for (const [game, typed, said] of [
    ["wythoff", "(4, 9)", "take 3 from both"],
    ["staircase", "(0, 3, 5, 1, 1)", "move 3 from row 3 to row 2"],
    ["no-repeat", "2", "take 2 from heap 1 (14 → 12)"],
  ]) {
    await page.click(`#gallery [value=${game}]`);
    await page.waitForSelector("#panel:not([inert]) #move");
    await page.fill("#move", typed);
    await page.press("#move", "Enter");
    await ownMove(page, said);
  }
  await sees(page, "#aim", "from 1 to 3 stones");
});

scenario(
  "a picture follows from the rule, and not from its name",
  {
    game: "move [max(k - 4, 0), max(n - k - 3, 0)] for k in 1..n",
    position: "15",
  },
  async (page) => {
    await stone(page, 1, 9).click();
    await ownMove(page, "play cell 10 of heap 1 (15 → 6 + 2)");
  },
);

scenario("the student can win each gallery game", { tab: "why" }, async (page) => {
  for (const { name } of JSON.parse(sprague("games", "--json")).games) {
    await page.click(`#gallery [value=${name}]`);
    const verdict = await page.textContent("#panel:not([inert]) .verdict");
    assert.equal(verdict, "You win with best play", name);
  }
});

scenario(
  "a fallible engine does not repeat itself",
  { position: "20 21 30", opponent: "fallible", first: "engine" },
  async (page) => {
    const openings = new Set();
    while (openings.size < 2) {
      openings.add(await page.textContent(".log li"));
      await page.click("#restart");
      await page.locator(".log li").waitFor({ state: "detached" });
    }
  },
);
