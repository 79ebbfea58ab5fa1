// A dot for each heap, at the height of its value.

import { words } from "../words/language.js";
import { css, lowerAxis, pixel, raster, sideLabel, ticks } from "./chart.js";

/** @import { Values } from "./values.js" */

/** Above this many dots in view, each is a few pixels and not a circle. */
const MOST_CIRCLES = 3000;
const INSET = 8;

/**
 * @param {Values} values
 * @returns {Painter}
 */
export function scatter(values) {
  const { numbers } = values;
  return {
    home: { x: [0, numbers.length], y: [0, 1] },
    zoomsDown: false,
    describe: (x) => values.describe(x),
    paint(surface, { x: [low, high] }) {
      const { pen, width, height, density, colours } = surface;
      const first = Math.max(Math.ceil(low - 0.5), 0);
      const end = Math.min(Math.ceil(high - 0.5), numbers.length);
      let top = 1;
      for (let index = first; index < end; index++) if (numbers[index] > top) top = numbers[index];
      const across = width / (high - low);
      const up = (height - 2 * INSET) / top;
      const floor = height - INSET;

      if (end - first > MOST_CIRCLES) {
        const lost = pixel(colours.lost);
        raster(surface, (pixels, columns, rows) => {
          const counts = new Uint32Array(pixels.length);
          const tall = Math.min(Math.max(Math.ceil(up * density), 2), 4);
          let most = 1;
          for (let index = first; index < end; index++) {
            const value = numbers[index];
            if (Number.isNaN(value)) continue;
            const column = Math.min(((index + 0.5 - low) * across * density) | 0, columns - 2);
            const count = ++counts[(((floor - value * up) * density) | 0) * columns + column];
            if (count > most) most = count;
          }
          // The more heaps share a dot, the stronger it is.
          const zeroRow = (floor * density) | 0;
          const strength = (/** @type {number} */ count) => 255 * (count / most) ** 0.3;
          const inks = Uint32Array.from({ length: most + 1 }, (_, count) =>
            pixel(colours.accent, strength(count)),
          );
          for (let row = 0; row < rows - tall; row++) {
            for (let at = row * columns; at < (row + 1) * columns; at++) {
              if (!counts[at]) continue;
              const ink = row === zeroRow && up * density > 1 ? lost : inks[counts[at]];
              for (let down = 0; down < tall; down++)
                pixels[at + down * columns] = pixels[at + down * columns + 1] = ink;
            }
          }
        });
      } else {
        const radius = Math.min(Math.max(across * 0.4, 1.8), 5);
        for (let index = first; index < end; index++) {
          pen.fillStyle = css(numbers[index] ? colours.accent : colours.lost);
          pen.beginPath();
          pen.arc(
            (index + 0.5 - low) * across,
            floor - numbers[index] * up,
            radius,
            0,
            2 * Math.PI,
          );
          pen.fill();
        }
      }

      pen.globalCompositeOperation = "destination-over";
      for (const value of ticks([0, top], 7)) {
        const y = Math.round(floor - value * up);
        const number = value < 1e7 ? `${value}` : value.toExponential(1).replace("+", "");
        sideLabel(surface, y, values.isOutcome ? (value ? words().won : words().lost) : number);
        pen.fillStyle = css(colours.line);
        pen.fillRect(0, y, width, 1);
      }
      lowerAxis(surface, [low, high], (offset) => values.size(offset));
    },
  };
}
