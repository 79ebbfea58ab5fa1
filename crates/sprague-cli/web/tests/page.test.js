// The single file from disk: the editors, the reports, the languages and the address.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, test } from "node:test";
import {
  SINGLE_FILE,
  clipboard,
  fromDisk,
  replied,
  sees,
  sizes,
  sprague,
  stone,
} from "./browser.js";

const LARGEST = "9223372036854775807";
const site = await fromDisk();
const { scenario } = site;
after(() => site.stop());

const picture = (page) =>
  page.locator("#chart").evaluate(async (canvas) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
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
  await sees(page, "#panel", "with best play");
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
    await sees(page, "#aim", "last loses");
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
  await page.locator("#busy button").waitFor({ state: "detached" });
  await page.click("#trouble button");
  await sees(page, "#busy", "working");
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
    await type("#largest", ".listing .notice");
    await type("#claim", "#decision");
    await page.click("#tab-submit");
    await page.click("#starters [value=heaps]");
    await type("#input", "#run-notes .notice");
    await type("#rule", "#rule-error");
  },
);

scenario(
  "what is chosen and typed before the engine starts stays",
  { position: "6", misere: "1" },
  async (page) => {
    await page.click("#shelves [value=examples]");
    await page.click("#tab-why");
    await page.fill("#rule", "take 1, 2");
    await page.evaluate(() => window.release());
    assert.match(await page.textContent("#gallery button"), /\.game/);
    await sees(page, ".verdict", "You win with best play");
    assert.equal(await page.inputValue("#rule"), "take 1, 2");
    assert.equal(await page.inputValue("#position"), "6");
    assert.ok(await page.isChecked("#misere"));
    await page.click("#languages [value=vi]");
    await sees(page, ".verdict", "Bạn");
    assert.match(await page.textContent("#gallery button"), /\.game/);
  },
  { isHeld: true },
);

scenario("a new link outlasts the last word of the old game", {}, async (page) => {
  await page.evaluate(() => {
    location.hash = "game=wythoff";
    history.replaceState(null, "", "#game=nim");
  });
  await sees(page, ".heap-label", "(7, 12)");
});

test("the file is under 4 MB", () => assert.ok(statSync(SINGLE_FILE).size < 4e6));

scenario("the typed heaps' winner shows on every tab", { tab: "table" }, async (page) => {
  await sees(page, "#winner", "The first player wins");
  await page.fill("#position", "2^63 - 1 2^63-1");
  await sees(page, "#winner", "The second player wins");
  await page.fill("#position", "3 x");
  await sees(page, "#position-error", "not a whole number");
});

scenario("play that only grows is not blamed on a limit", { game: "move n + 1" }, async (page) => {
  await sees(page, "#winner", "Play may never end");
  assert.doesNotMatch(await page.textContent("#winner"), /raise|smaller numbers/);
});

scenario("Back returns to what a click replaced", { position: "3 4 9" }, async (page) => {
  await stone(page, 1, 2).click();
  await replied(page, 2);
  const played = await sizes(page);
  await page.click("text=You start");
  await page.press("#position", "Enter");
  await page.press("#position", "Space");
  assert.deepEqual([await sizes(page), await page.locator(".log li").count()], [played, 2]);
  await page.click("#restart");
  await page.locator(".log li").first().waitFor({ state: "detached" });
  await page.goBack();
  await replied(page, 2);
  await page.fill("#rule", "take 2, 7");
  await page.click("#gallery [value=wythoff]");
  await sees(page, ".heap-label", "(7, 12)");
  await page.goBack();
  await sees(page, ".heap-label", "9");
  assert.equal(await page.inputValue("#rule"), "take 2, 7");
});

scenario("choices outlast a reload, a tab and a link", { tab: "law" }, async (page) => {
  await page.click("#theme");
  await page.click("text=Python");
  await page.fill("#largest", "1,000");
  await page.click("#tab-table");
  await page.fill("#sizes", "1 500");
  await page.press("#sizes", "Enter");
  await page.click("#languages [value=vi]");
  await sees(page, "#caption", "Giá trị Grundy");
  await page.reload();
  await page.click("#share");
  const other = await site.open(await clipboard(page));
  for (const each of [page, other]) {
    await sees(each, "#caption", "Giá trị Grundy");
    assert.equal(await each.getAttribute("html", "data-theme"), "dark");
    assert.equal(await each.inputValue("#sizes"), "1 500");
    await each.click("#tab-law");
    await sees(each, "#source", "def ");
    assert.equal(await each.inputValue("#largest"), "1,000");
  }
  await other.close();
});

scenario(
  "a size can be edited after Stop",
  { ...SLOW, position: "5", tab: "table", sizes: "1e6" },
  async (page) => {
    await page.waitForSelector("#sizes");
    await page.click("#busy button");
    await sees(page, "#trouble", "Stopped");
    await page.fill("#sizes", "30");
    await page.press("#sizes", "Enter");
    await page.waitForSelector("#chart");
  },
);

scenario(
  "the first table has a key, and no label is cut",
  { game: "take 1, 3, 4", tab: "table" },
  async (page) => {
    await sees(page, ".legend:has(.scale)", "13");
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.labels = {};
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const end = this.getTransform().e + x + this.measureText(text).width / 2;
        window.labels[text] = end <= this.canvas.width + 0.01;
        fillText.call(this, text, x, y);
      };
    });
    await page.click("text=Plot");
    await page.fill("#sizes", "100000");
    await page.press("#sizes", "Enter");
    await page.waitForFunction(() => "100000" in window.labels);
    assert.ok(await page.evaluate(() => window.labels["100000"]));
  },
);

scenario(
  "laws, proofs and refusals are in Vietnamese",
  { game: "wythoff", tab: "law" },
  async (page) => {
    await sees(page, "#formula", "thua khi");
    await sees(page, "#panel .basis", "định lý Wythoff");
    await page.fill("#claim", "a == b");
    await page.click("#prove");
    await sees(page, "#decision", "Sai");
    assert.doesNotMatch(await page.textContent("#decision"), /claim|lost|won/);
    await page.fill("#rule", "take 6 / (n - 14)");
    await page.fill("#position", "14");
    await sees(page, "#winner", "Chia cho 0");
  },
  { locale: "vi-VN" },
);
