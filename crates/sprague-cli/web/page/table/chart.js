// A canvas that zooms and pans by wheel, drag, pinch and keys. A painter draws what is in view.

import { button, element } from "../dom.js";
import { words } from "../words/language.js";

const MARGIN = { left: 60, right: 14, top: 12, bottom: 28 };
const LEAST_SPAN = 4;
const STEP = 1.6;

/** @param {number[]} colour */
export const css = ([red, green, blue]) => `rgb(${red} ${green} ${blue})`;

/**
 * A colour as one pixel of an `ImageData`.
 * @param {number[]} colour
 */
export const pixel = ([red, green, blue], opacity = 255) =>
  new Uint32Array(Uint8ClampedArray.of(red, green, blue, opacity).buffer)[0];

/**
 * Fills the data's area pixel by pixel, which is what keeps a million values smooth.
 * @param {Surface} surface
 * @param {(pixels: Uint32Array, width: number, height: number) => void} paint
 */
export function raster({ pen, width, height, density }, paint) {
  const image = pen.createImageData(Math.round(width * density), Math.round(height * density));
  paint(new Uint32Array(image.data.buffer), image.width, image.height);
  pen.putImageData(image, Math.round(MARGIN.left * density), Math.round(MARGIN.top * density));
}

/**
 * Round whole numbers in a range, about `count` of them.
 * @param {[number, number]} range
 * @param {number} count
 */
export function ticks([low, high], count) {
  const rough = Math.max((high - low) / Math.max(count, 1), 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10);
  const first = Math.ceil(Math.max(low, 0) / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

/**
 * Labels the lower axis, whose whole numbers stand at the middles of cells.
 * @param {Surface} surface
 * @param {[number, number]} range
 * @param {(value: number) => string} label
 */
export function lowerAxis({ pen, width, height, colours }, [low, high], label) {
  const room = pen.measureText(label(Math.floor(high))).width + 28;
  Object.assign(pen, { textAlign: "center", fillStyle: css(colours.soft) });
  for (const value of ticks([low - 0.5, high - 0.5], width / room)) {
    // The last label moves left where the canvas would cut it.
    const most = width + MARGIN.right - pen.measureText(label(value)).width / 2;
    const x = Math.min(((value + 0.5 - low) / (high - low)) * width, most);
    pen.fillText(label(value), x, height + 16);
  }
}

/**
 * @param {Surface} surface
 * @param {number} y
 * @param {string} text
 */
export function sideLabel({ pen, colours }, y, text) {
  Object.assign(pen, { textAlign: "right", fillStyle: css(colours.soft) });
  pen.fillText(text.length > 7 ? `…${text.slice(-6)}` : text, -8, y);
}

export class Chart {
  #canvas = element("canvas", { id: "chart", tabIndex: 0, role: "img" });
  #readout = element("output", { ariaLive: "off" });
  /** @type {Map<number, [number, number]>} */
  #fingers = new Map();
  #frame = 0;

  /**
   * @param {Painter} painter
   * @param {string} title
   * @param {AbortSignal} signal
   */
  constructor(painter, title, signal) {
    const w = words();
    this.painter = painter;
    this.view = painter.home;
    const zooms = element(
      "div",
      "actions",
      button("−", () => this.#move(STEP), { className: "icon", ariaLabel: w.zoomOut }),
      button("+", () => this.#move(1 / STEP), { className: "icon", ariaLabel: w.zoomIn }),
      button(w.zoomAll, () => this.#move(Infinity)),
    );
    this.#readout.textContent = w.zoomHelp;
    this.#canvas.ariaLabel = `${title}. ${w.zoomHelp}`;
    this.node = element(
      "figure",
      "chart",
      this.#canvas,
      element("figcaption", {}, this.#readout, zooms),
    );
    this.#listen(signal);
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const canvas = this.#canvas;
    const redraw = () => this.#redraw();
    const sizes = new ResizeObserver(redraw);
    sizes.observe(canvas);
    signal.addEventListener("abort", () => sizes.disconnect());
    addEventListener("themechange", redraw, { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#move(Math.exp(event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.#place(event));
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, this.#place(event));
      this.#follow(event);
    };
    canvas.onpointermove = (event) => this.#follow(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    canvas.onkeydown = (event) => {
      /** @type {Record<string, [number, number, number]>} */
      const moves = {
        "+": [1 / STEP, 0, 0],
        "=": [1 / STEP, 0, 0],
        "-": [STEP, 0, 0],
        0: [Infinity, 0, 0],
        ArrowLeft: [1, -0.2, 0],
        ArrowRight: [1, 0.2, 0],
        ArrowUp: [1, 0, -0.2],
        ArrowDown: [1, 0, 0.2],
      };
      if (!Object.hasOwn(moves, event.key) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [factor, ...shift] = moves[event.key];
      this.#move(factor, [0.5, 0.5], shift);
    };
  }

  get #area() {
    const { clientWidth, clientHeight } = this.#canvas;
    return [clientWidth - MARGIN.left - MARGIN.right, clientHeight - MARGIN.top - MARGIN.bottom];
  }

  /**
   * Where the pointer is, from 0 to 1 across and down the data's area.
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  #place({ offsetX, offsetY }) {
    const [width, height] = this.#area;
    return [(offsetX - MARGIN.left) / width, (offsetY - MARGIN.top) / height];
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const now = this.#place(event);
    const before = this.#fingers.get(event.pointerId);
    if (before) {
      this.#fingers.set(event.pointerId, now);
      const other = [...this.#fingers.values()].find((finger) => finger !== now);
      const reach = (/** @type {number[]} */ [x, y]) =>
        Math.hypot(x - (other?.[0] ?? 0), y - (other?.[1] ?? 0)) + 0.01;
      if (other) this.#move(reach(before) / reach(now), other);
      else this.#move(1, now, [before[0] - now[0], before[1] - now[1]]);
    }
    const [x, y] = [this.view.x, this.view.y].map(([low, high], axis) =>
      Math.floor(low + now[axis] * (high - low)),
    );
    const isInside = now.every((share) => share >= 0 && share < 1);
    this.#readout.textContent = (isInside && this.painter.describe(x, y)) || words().zoomHelp;
  }

  /** Scales the view by `factor` about `centre`, and shifts it. Both are shares of the view. */
  #move(factor = 1, centre = [0.5, 0.5], shift = [0, 0]) {
    const { home, zoomsDown } = this.painter;
    /** @type {(name: "x" | "y", axis: number) => [number, number]} */
    const moved = (name, axis) => {
      const [low, high] = this.view[name];
      const whole = home[name][1];
      // A short axis waits until the long one has come down to its scale.
      const waits =
        factor < 1 &&
        zoomsDown &&
        high - low < (this.view[axis ? "x" : "y"].reduce((a, b) => b - a) * factor) / 2;
      const span = Math.min(Math.max((high - low) * (waits ? 1 : factor), LEAST_SPAN), whole);
      const start = low + (high - low - span) * centre[axis] + span * shift[axis];
      const kept = Math.min(Math.max(start, 0), whole - span);
      return [kept, kept + span];
    };
    this.view = { x: moved("x", 0), y: zoomsDown ? moved("y", 1) : home.y };
    this.#redraw();
  }

  #redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      const canvas = this.#canvas;
      const [width, height] = this.#area;
      const pen = canvas.getContext("2d");
      if (!pen || width < 1) return;
      const density = Math.min(devicePixelRatio, 2);
      canvas.width = canvas.clientWidth * density;
      canvas.height = canvas.clientHeight * density;
      pen.setTransform(density, 0, 0, density, MARGIN.left * density, MARGIN.top * density);
      Object.assign(pen, {
        font: `12px ${getComputedStyle(canvas).fontFamily}`,
        textBaseline: "middle",
      });
      this.painter.paint({ pen, width, height, density, colours: this.#colours() }, this.view);
    });
  }

  /** The theme's colours, which only an element can resolve. */
  #colours() {
    const probe = this.node.appendChild(element("span"));
    const read = (/** @type {string} */ name) => {
      probe.style.color = `var(--${name})`;
      return Array.from(getComputedStyle(probe).color.match(/[\d.]+/g) ?? [], Number);
    };
    const [ink, soft, line, accent, lost, low, high] =
      "ink soft line accent lost heat-low heat-high".split(" ").map(read);
    probe.remove();
    return { ink, soft, line, accent, lost, low, high };
  }
}
