// Takes the README's picture.

import { join } from "node:path";
import { ROOT, fromDisk } from "./browser.js";

const site = await fromDisk();
const keys = { game: "nim", position: "5 8 11", moves: "3 -> 9;1 -> 1;2 -> 6;3 -> 8" };
const page = await site.open(keys, {
  viewport: { width: 1320, height: 830 },
  deviceScaleFactor: 1.25,
});
await page.click("#hint");
await page.waitForSelector("#accept");
await page.mouse.move(0, 0);
await page.screenshot({ path: join(ROOT, "docs/page.png") });
await site.stop();
