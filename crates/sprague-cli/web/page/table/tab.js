// Table: the values of single heaps, as a plot or a heat map.

import { button, download, element, field, fill, pause, segmented } from "../dom.js";
import * as engine from "../engine.js";
import { basisNote, problemNotice } from "../notices.js";
import { wholeNumber } from "../numbers.js";
import { words } from "../words/language.js";
import { Chart } from "./chart.js";
import { heatMap } from "./heat-map.js";
import { scatter } from "./scatter.js";
import { Values } from "./values.js";

/** The picture waits this long for a period, and is drawn again if one comes later. */
const PERIOD_WAIT = 150;
const USUAL_ROW = 20;

/** The last heap, by the number of fields. */
const USUAL_SIZES = ["", "239", "20"];

/** @param {Visit} visit */
export async function showTable(visit) {
  const { panel, address, game, facts, signal } = visit;
  const w = words();
  const fields = facts.fields ?? ["h[0]", "h[1]"];
  const key = fields.length === 1 ? "sizes" : "sides";
  const sizes = () => address[key] || (USUAL_SIZES[fields.length] ?? "8");
  const question = () => ({
    ...game,
    n: sizes().split("..").map(wholeNumber).join(".."),
    items: facts.fields ? null : 2,
  });
  const [views, picture] = [element("div", "controls"), element("div")];
  /** @type {{ table: CellTable, values: Values } | undefined} */
  let shown;
  let lawPeriod = 0;
  let request = new AbortController();

  const draw = () => {
    if (!shown) return;
    const { table, values } = shown;
    const period = 2 * lawPeriod <= values.numbers.length ? lawPeriod : 0;
    const ownRow = /^[1-9]\d{0,6}$/.test(address.row) ? Number(address.row) : null;
    const row = values.side ?? ownRow ?? (period || USUAL_ROW);
    const view = values.side ? "heat" : address.view || (period ? "heat" : "plot");
    const title = values.isOutcome ? w.outcomes : w.grundyValues;
    const layout = values.side
      ? w.axes(fields[0], fields[1])
      : view === "heat" && row === period && w.folded(period);
    const chart = new Chart(
      view === "heat" ? heatMap(values, row) : scatter(values),
      title,
      signal,
    );
    const scale = values.isOutcome
      ? [element("i", "won"), w.won]
      : ["1", element("i", "scale"), `${values.largest}`];
    const legend = element(
      "span",
      "legend",
      element("span", {}, element("i"), values.isOutcome ? w.lostHeap : `0: ${w.lostHeap}`),
      view === "heat" && element("span", {}, ...scale),
    );
    const caption = element(
      "p",
      { id: "caption", className: "caption" },
      element("strong", {}, title),
      layout && element("span", {}, layout),
      legend,
      facts.draws && element("span", {}, w.drawsAreBlank),
    );
    fill(picture, table.limit && problemNotice(table.limit), caption, chart.node, basisNote(table));
    return values.side ? undefined : { view, row };
  };

  const drawWithControls = () => {
    const drawn = draw();
    if (!drawn) return fill(views);
    const rowLength = field(
      w.rowLength,
      { id: "row", value: `${drawn.row}`, inputMode: "numeric" },
      (text) => {
        visit.remember({ row: text });
        rowLength.input.value = `${draw()?.row}`;
      },
    );
    rowLength.node.hidden = drawn.view !== "heat";
    const switcher = segmented(w.view, { plot: w.plot, heat: w.heatMap }, drawn.view, (view) => {
      visit.remember({ view });
      rowLength.node.hidden = view !== "heat";
      draw();
    });
    fill(views, switcher, rowLength.node);
  };

  /** @param {Promise<unknown>} [ready] */
  const load = async (ready) => {
    request.abort();
    request = new AbortController();
    if (fields.length > 2) return fill(picture, element("p", "story", w.noPicture));
    shown = undefined;
    fill(picture);
    const table = await engine.table(question(), AbortSignal.any([signal, request.signal]));
    await ready;
    shown = { table, values: new Values(table) };
    drawWithControls();
  };

  const findPeriod = async () => {
    const pattern = await engine.pattern(game, signal).catch(() => null);
    if (!pattern?.period || pattern.period < 2n) return;
    lawPeriod = Number(pattern.period);
    if (address.view !== "plot") drawWithControls();
  };

  const range = field(w.heapsUpTo, { id: "sizes", value: sizes() }, (text) => {
    visit.remember({ [key]: text });
    visit.attempt(load);
  });
  const save = async () => download("sprague-table.csv", await engine.csv(question(), signal));
  const csv = button(w.download, () => visit.attempt(save), { id: "download", className: "apart" });
  fill(panel, element("div", "controls", range.node, views, csv), picture);
  await load(fields.length === 1 ? Promise.race([findPeriod(), pause(PERIOD_WAIT)]) : undefined);
}
