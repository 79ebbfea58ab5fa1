// The same page from `sprague serve`.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, fromServer, replied, sees, stone } from "./browser.js";

const site = await fromServer("--time-limit", "1e6");
after(() => site.stop());

site.scenario("a game, its law and an example", { game: "cut", language: "vi" }, async (page) => {
  await page.waitForSelector(".sheet");
  await page.click("#gallery [value=nim]");
  await stone(page, 1, 2).click();
  await replied(page, 2);
  await page.click("#tab-law");
  await sees(page, "#panel .basis", "định lý Bouton");
  await page.click("#shelves [value=examples]");
  await page.click("#gallery button");
  await sees(page, "#output", "Bom");
});

test("it names a limit", async (context) => {
  const hurried = await fromServer("--time-limit", "0.2");
  context.after(() => hurried.stop());
  const page = await hurried.open({
    game: "take t for t in 1..n if t*t % n % 3 == 1",
    position: "1e6 1e6",
    tab: "why",
  });
  await sees(page, "#trouble", "time limit of 0.2 s");
  assert.deepEqual(page.faults, []);
});

test("the server has every file, and they are under 250 KB", async () => {
  const folder = join(ROOT, "crates/sprague-cli/web/page");
  const isServed = (name) => statSync(join(folder, name)).isFile() && !name.endsWith(".d.ts");
  let bytes = 0;
  for (const name of readdirSync(folder, { recursive: true }).filter(isServed)) {
    const text = await (await fetch(site.url + name.replace("index.html", ""))).text();
    assert.ok(text === readFileSync(join(folder, name), "utf8"), name);
    bytes += Buffer.byteLength(text);
  }
  assert.ok(bytes < 250_000, `${bytes}`);
});
