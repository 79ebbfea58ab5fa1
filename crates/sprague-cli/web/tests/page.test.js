// Drives the real page in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, SPRAGUE, start } from "./browser.js";

const LARGEST = "9223372036854775807";
const site = await start("--time-limit", "1e6");
after(() => site.stop());

const sprague = (...args) => execFileSync(SPRAGUE, args, { encoding: "utf8" });
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const stone = (page, heap, index) =>
  page
    .locator(".heap")
    .nth(heap - 1)
    .locator(".stone")
    .nth(index);
const sizes = (page) => page.locator(".heap-label strong").allTextContents();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const picture = (page) =>
  page.locator("#chart").evaluate(async (canvas) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });

async function replied(page, moves) {
  await page
    .locator(".log li")
    .nth(moves - 1)
    .waitFor();
}

function scenario(name, keys, steps, settings) {
  test(name, async () => {
    const page = await site.open(keys, settings);
    await steps(page);
    assert.deepEqual(page.faults, []);
    await page.close();
  });
}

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
    await sees(page, ".log .own", "7 → 2 + 5");
    await page.click("#gallery [value=kayles]");
    await sees(page, ".heap-label", "9");
    await stone(page, 2, 3).click();
    await page.click("text=take 2 (9 → 3 + 4) >> visible=true");
    await sees(page, ".log .own", "take 2 from heap 2");
  },
);

scenario("the keyboard is enough", { game: "nim", position: "3 3" }, async (page) => {
  await page.focus("#restart");
  for (const key of ["Tab", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await replied(page, 2);
  assert.deepEqual(await sizes(page), ["1", "1"]);
  await page.focus("#tab-play");
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".verdict", "The second player wins");
});

scenario("a typo is underlined until it is fixed", { tab: "law" }, async (page) => {
  await page.fill("#rule", "# 🎲\ntake divisor(n)");
  await sees(page, "#rule-error", "Did you mean “divisors”?");
  assert.equal(await page.textContent("#rule-mirror mark"), "divisor");
  await page.fill("#rule", "take divisors(n)");
  await sees(page, "#formula", "trailing zero bits");
  assert.equal(await page.locator("mark").count(), 0);
});

scenario("slips are underlined, and the game goes on", { tab: "why" }, async (page) => {
  await page.fill("#rule", "take 1, 3 or 4\ntake 5-7");
  await page.fill("#position", "2 1 000");
  await sees(page, "#rule-error", "Did you mean “take 1, 3, 4”?");
  await sees(page, "#position-error", "Did you mean “1000”?");
  assert.deepEqual(await page.locator("mark.slip").allTextContents(), ["3 or 4", "5-7", "1 000"]);
  assert.equal(await page.getAttribute("#rule", "aria-invalid"), "false");
  await sees(page, "#panel", "wins");
  await page.fill("#rule", "take 1, 3, 4");
  await page.fill("#position", "1000");
  await page.locator(".slip").first().waitFor({ state: "detached" });
});

scenario("every kind of slip is told in Vietnamese", { tab: "law" }, async (page) => {
  await page.click("#languages [value=vi]");
  for (const [field, text, told] of [
    ["rule", "take 1 or 2", "không phải nhiều lựa chọn. Có phải ý bạn là “take 1, 2”?"],
    ["rule", "take 2 and n > 5", "giá trị của điều kiện"],
    ["rule", "take 1 if n == 1 or 3", "một điều kiện riêng"],
    ["rule", "take 1-3", "là phép trừ"],
    ["rule", "take 3..1", "đoạn rỗng"],
    ["rule", "take 1..1,000", "được hiểu là 2 số"],
    ["rule", "take 3^2", "không phải lũy thừa"],
    ["rule", "take 0", "có nước đi. Số viên bốc"],
    ["position", "0011", "duy nhất, 11. Hãy viết “0 0 1 1”"],
  ]) {
    await page.fill(`#${field}`, text);
    await sees(page, `#${field}-error`, told);
  }
});

scenario(
  "a link shares the game in progress",
  { game: "wythoff", position: "9 7" },
  async (page) => {
    await page.check("#misere");
    await sees(page, ".play-head", "last loses");
    await page.fill("#move", "(8, 7)");
    await page.press("#move", "Enter");
    await replied(page, 2);
    await page.click("#share");
    const other = await site.open(await clipboard(page));
    await replied(other, 2);
    assert.deepEqual(await sizes(other), await sizes(page));
    assert.equal(await other.inputValue("#rule"), await page.inputValue("#rule"));
    assert.ok(await other.isChecked("#misere"));
    await other.close();
  },
);

scenario(
  "2^63 − 1 stays exact",
  { game: "nim", position: "2^63-1 2", tab: "why" },
  async (page) => {
    await sees(page, ".lead", `take 9223372036854775805 from heap 1 (${LARGEST} → 2)`);
    await sees(page, "tfoot .number", "9223372036854775805");
    assert.equal(await page.textContent("tfoot .bits"), `${"1".repeat(61)}01`);
    await page.click("#tab-play");
    await stone(page, 1, -1).click();
    await sees(page, ".log .own", `${LARGEST} → 9223372036854775806`);
  },
);

scenario(
  "Why marks the odd columns and every winning move",
  { position: "3 5 7", tab: "why" },
  async (page) => {
    await sees(page, "thead", "Winning moves");
    assert.deepEqual(await page.locator(".win").allTextContents(), ["→ 2", "→ 4", "→ 6"]);
    assert.equal(await page.locator("tfoot .odd").count(), 1);
  },
);

scenario("the table folds, zooms and downloads", { game: "kayles", tab: "table" }, async (page) => {
  await sees(page, "#caption", "folded by the period, 12");
  await page.click("text=Plot");
  const whole = await picture(page);
  await page.press("#chart", "+");
  assert.notEqual(await picture(page), whole);
  await page.press("#chart", "0");
  assert.equal(await picture(page), whole);
  await page.hover("#chart");
  await sees(page, "output", /^g\(1\d\d\) = \d$/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    sprague("table", "kayles", "239", "--format", "csv"),
  );
});

scenario(
  "the law comes with its basis and code",
  { game: "take t for t in powers(2, n) if totient(2 * t) == t", tab: "law" },
  async (page) => {
    await sees(page, ".badge", "Checked, not proved");
    await page.click("#gallery [value=nim]");
    await sees(page, ".basis", "Bouton");
    await page.click("text=Pascal");
    await sees(page, "#source", "begin");
    // A timer takes the word back, and a slow test would miss it.
    await page.evaluate(() => void (window.setTimeout = () => 0));
    await page.click("#copy");
    await sees(page, "#copy", "Copied");
    assert.equal(await clipboard(page), sprague("code", "take 1..n", "--lang", "pascal"));
  },
);

const SLOW = { game: "take t for t in 1..n if t*t % n % 3 == 1", position: "1e6 1e6", tab: "why" };

scenario("it says when it is busy, stops, and tries again", SLOW, async (page) => {
  await sees(page, "#busy", "working");
  await page.click("#busy button");
  await page.click("#trouble button");
  await sees(page, "#busy", "working");
});

test("it names a limit", async (context) => {
  const hurried = await start("--time-limit", "0.2");
  context.after(() => hurried.stop());
  const page = await hurried.open(SLOW);
  await sees(page, "#trouble", "time limit of 0.2 s");
  assert.deepEqual(page.faults, []);
});

scenario(
  "the language follows the browser, and then the switch",
  {},
  async (page) => {
    await sees(page, "#status", "Đến lượt bạn");
    assert.equal(await page.getAttribute("html", "lang"), "vi");
    const { games } = JSON.parse(sprague("games", "--json"));
    const gallery = await page.textContent("#gallery");
    for (const { description } of games)
      assert.ok(!gallery.includes(description.slice(-15)), description);
    await page.fill("#move", "1 9");
    await page.press("#move", "Enter");
    await sees(page, "#advice", "Đống 1 chỉ có 3 viên. Bạn có thể bốc 1 đến 3.");
    await page.click("#languages [value=en]");
    await page.reload();
    await sees(page, "#status", "Your turn");
  },
  { locale: "vi-VN" },
);

const MARKUP = `<img src=x onerror=alert(1)><script>alert(2)</script>`;

scenario(
  "markup in any field stays text",
  { game: `take 1 # ${MARKUP}`, moves: MARKUP, opponent: MARKUP },
  async (page) => {
    const type = async (selector, answer) => {
      await page.fill(selector, MARKUP);
      await page.press(selector, "Enter");
      if (answer) await sees(page, answer, /\S/);
      assert.equal(await page.locator("main img, main script").count(), 0);
    };
    await sees(page, "#trouble", "<img src=x");
    await page.click("#trouble button");
    await type("#move", "#advice");
    await type("#position", "#position-error");
    await page.click("#tab-table");
    await sees(page, "#caption", "folded");
    await type("#row");
    await type("#sizes", "#trouble");
    await page.click("#tab-law");
    await sees(page, "#source", "<img src=x");
    await type("#largest", "#panel .notice");
    await type("#rule", "#rule-error");
  },
);

scenario(
  "every tab of every kind of game fits a phone",
  {},
  async (page) => {
    for (const game of ["nim", "lasker", "fibonacci", "cut", "chomp"]) {
      await page.click(`#gallery [value=${game}]`);
      for (const [tab, mark] of Object.entries({
        play: ".stone",
        why: ".ledger",
        table: "#chart",
        law: "h3",
      })) {
        await page.click(`#tab-${tab}`);
        await page.waitForSelector(`#panel:not([inert]) ${mark}`);
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          340,
          `${game} ${tab}`,
        );
      }
    }
  },
  { viewport: { width: 340, height: 700 }, colorScheme: "dark" },
);

test("the server has every file, and they are under 200 KB", async () => {
  const folder = join(ROOT, "crates/sprague-cli/web/page");
  const isServed = (name) => statSync(join(folder, name)).isFile() && !name.endsWith(".d.ts");
  let bytes = 0;
  for (const name of readdirSync(folder, { recursive: true }).filter(isServed)) {
    const text = await (await fetch(site.url + name.replace("index.html", ""))).text();
    assert.ok(text === readFileSync(join(folder, name), "utf8"), name);
    bytes += Buffer.byteLength(text);
  }
  assert.ok(bytes < 200_000, `${bytes}`);
});
