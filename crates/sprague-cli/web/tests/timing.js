// Measures how soon the single file opens, and how soon each gallery game shows its law.

import { fromDisk, sprague } from "./browser.js";

const site = await fromDisk();
const seconds = async (keys, mark) => {
  const page = await site.open(keys);
  await page.waitForSelector(mark);
  const time = await page.evaluate(() => performance.now() / 1000);
  const hasLaw = await page.locator("#formula").count();
  await page.close();
  return [time.toFixed(2), hasLaw];
};
console.log(`It shows a board after ${(await seconds({}, ".stone"))[0]} s.`);
for (const { name } of JSON.parse(sprague("games", "--json")).games) {
  const [time, hasLaw] = await seconds({ game: name, tab: "law" }, "#formula, .verdict");
  console.log(`${name}: ${hasLaw ? "its law" : "no law"} after ${time} s`);
}
await site.stop();
