// A coloured cell for each heap: a grid of two fields, or one field folded into rows.

import { css, lowerAxis, pixel, raster, sideLabel, ticks } from "./chart.js";

/** @import { Values } from "./values.js" */

const SHADES = 64;

/**
 * @param {Values} values
 * @param {number} side The number of cells in a row.
 * @returns {Painter}
 */
export function heatMap(values, side) {
  const { numbers, largest } = values;
  // Place 0 is for lost heaps.
  const shadeOf = (/** @type {number} */ value) =>
    value && (largest > 1 ? 1 + Math.round(((value - 1) / (largest - 1)) * (SHADES - 1)) : 1);
  return {
    home: { x: [0, side], y: [0, Math.ceil(numbers.length / side)] },
    zoomsDown: true,
    describe: (x, y) => values.describe(y * side + x),
    paint(surface, view) {
      const { pen, width, height, density, colours } = surface;
      const [[left, right], [top, bottom]] = [view.x, view.y];
      const [across, down] = [width / (right - left), height / (bottom - top)];
      const blend = (/** @type {number} */ share) =>
        colours.low.map((low, channel) => low + (colours.high[channel] - low) * share);
      const palette = [
        colours.lost,
        ...Array.from({ length: SHADES }, (_, shade) => blend(shade / (SHADES - 1))),
      ];
      const inks = palette.map((colour) => pixel(colour));
      const hasSeams = Math.min(across, down) > 7;

      raster(surface, (pixels, columns, rows) => {
        const cellAt = (/** @type {number} */ x) => Math.floor(left + x / density / across);
        const cells = Int32Array.from({ length: columns }, (_, x) => cellAt(x));
        let [lastRow, lastLine] = [-1, 0];
        for (let y = 0; y < rows; y++) {
          const row = Math.floor(top + y / density / down);
          if (hasSeams && row !== Math.floor(top + (y + 1) / density / down)) continue;
          if (row === lastRow) {
            pixels.copyWithin(y * columns, lastLine * columns, (lastLine + 1) * columns);
            continue;
          }
          [lastRow, lastLine] = [row, y];
          for (let x = 0; x < columns; x++) {
            const value = numbers[row * side + cells[x]];
            if (value >= 0 && !(hasSeams && cells[x] !== cells[x + 1]))
              pixels[y * columns + x] = inks[shadeOf(value)];
          }
        }
      });

      if (!values.isOutcome && down >= 9 && across >= 7.5 * `${largest}`.length + 6) {
        const { font } = pen;
        pen.font = font.replace(/^\d+/, `${Math.min(Math.floor(down), 12)}`);
        pen.textAlign = "center";
        for (let row = Math.round(top); row < Math.round(bottom); row++) {
          for (let column = Math.round(left); column < Math.round(right); column++) {
            const index = row * side + column;
            if (!(numbers[index] >= 0)) continue;
            const [red, green, blue] = palette[shadeOf(numbers[index])];
            pen.fillStyle = css(
              0.3 * red + 0.6 * green + 0.1 * blue > 135 ? [16, 28, 30] : [255, 255, 255],
            );
            pen.fillText(
              `${values.exact[index]}`,
              (column + 0.5 - left) * across,
              (row + 0.5 - top) * down,
            );
          }
        }
        pen.font = font;
      }
      for (const row of ticks([top - 0.5, bottom - 0.5], height / 30)) {
        sideLabel(surface, (row + 0.5 - top) * down, values.size(values.side ? row : row * side));
      }
      lowerAxis(surface, view.x, (column) => (values.side ? values.size(column) : `+${column}`));
    },
  };
}
