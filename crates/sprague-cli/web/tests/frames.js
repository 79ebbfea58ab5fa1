// Measures how long a frame takes to draw while a million values are zoomed and panned.

import { fromServer } from "./browser.js";

const site = await fromServer();
console.log("| a frame of 10^6 values | median | slowest |\n| --- | ---: | ---: |");
for (const [name, game, sizes] of [
  ["plot, squares", "squares", "999999"],
  ["heat map, wythoff", "wythoff", "999"],
]) {
  const page = await site.open({ game, tab: "table" }, { viewport: { width: 1280, height: 800 } });
  await page.fill("#sizes", sizes);
  await Promise.all([page.waitForResponse("**/table"), page.press("#sizes", "Enter")]);
  const times = await page.locator("#chart").evaluate(async (canvas) => {
    const times = [];
    for (let step = 0; step < 60; step++) {
      // Callbacks run in order, so the chart's own lies between these two.
      let start;
      requestAnimationFrame(() => (start = performance.now()));
      canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: step % 2 ? 20 : -20 }));
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  });
  console.log(`| ${name} | ${times[30].toFixed(1)} ms | ${times[59].toFixed(1)} ms |`);
}
await site.stop();
