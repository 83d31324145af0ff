// Draws with Chart.js each chart that page.cpp has put in the page, on screen and on paper. Text is
// only ever painted on a canvas or assigned to textContent, so a name cannot become markup.
"use strict";

/**
 * These follow results/charts/chart.hpp.
 * @typedef {"number" | "count" | "duration" | "share" | "factor"} Unit
 * @typedef {{title: string, unit: Unit, isLog: boolean, min: number, max: number,
 *            ticks: [number, string][]}} Axis
 * @typedef {{low: number, high: number, bound: string, label: string}} Details
 * @typedef {[number, number, Details?]} Point
 * @typedef {{name: string, style: number, shape: string, points: Point[]}} Series
 * @typedef {{name: string, label: string, value: string}} Row
 * @typedef {{x: Axis, y: Axis, rows: Row[], series: Series[], hasLegend: boolean}} Plot
 */

/** @param {string} name */
const themed = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();
const isPrinting = () => document.documentElement.classList.contains("printing");

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const allIn = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Units

/** @param {number} value */
const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @type {Record<Unit, (value: number) => string>} */
const formats = {
  number: figure,
  count: (value) => value.toLocaleString("en"),
  share: (value) => `${figure(100 * value)}%`,
  factor: (value) => `${figure(value)}×`,
  duration: (value) => {
    const step = Math.max(0, Math.min(3, Math.floor(Math.log10(value) / 3)));
    return `${figure(value / 1000 ** step)} ${["ns", "µs", "ms", "s"][step]}`;
  },
};

// Looks

/**
 * A style has the same colour, marker and dashes in every chart. Markers alone tell ten apart.
 * @param {Series} series
 */
function lookOf({ style, shape }) {
  const colours = themed("--series").split(/\s+/);
  const colour = shape === "guide" ? themed("--faint") : colours[style % colours.length];
  const marker = style % 5;
  return {
    borderColor: colour,
    backgroundColor: style % 2 === 0 ? colour : themed("--card"),
    borderWidth: shape === "guide" ? 1 : 1.5,
    borderDash: shape === "guide" ? [4, 4] : [[], [7, 3], [2, 2]][style % 3],
    pointStyle: ["circle", "rect", "triangle", "rectRot", "triangle"][marker],
    rotation: marker === 4 ? 180 : 0,
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} bound
 * @param {number} x
 * @param {number} y
 */
function drawBound(context, bound, x, y) {
  Object.assign(context, { strokeStyle: themed("--ink"), fillStyle: "#0000", lineWidth: 1.25 });
  const look = { pointStyle: bound === ">" ? "crossRot" : "circle", radius: 7, borderWidth: 1 };
  Chart.helpers.drawPoint(context, look, x, y);
}

/**
 * @param {Plot} plot
 * @param {Series} series
 * @param {Point} point
 */
function tipOf(plot, series, [x, y, details]) {
  const row = plot.rows[y];
  const names = [row?.name, plot.hasLegend && series.name, details?.label].filter(Boolean);
  const format = formats[(row ? plot.x : plot.y).unit];
  let value = `${details?.bound ?? ""} ${format(row ? x : y)}`.trim();
  if (details?.high) value += ` (${format(details.low)} to ${format(details.high)})`;
  if (row) return [...names, plot.hasLegend || details ? value : row.value];
  return [...names, `${plot.y.title}: ${value}`, `${plot.x.title}: ${formats[plot.x.unit](x)}`];
}

/**
 * @param {Plot} plot
 * @param {Series} series
 * @param {number} position
 */
function datasetOf(plot, series, position) {
  const { shape, points } = series;
  const look = lookOf(series);
  const isCurve = shape === "curve" || shape === "steps";
  const stride = Math.floor(points.length / 4) + 1;
  const isMarked = (/** @type {number} */ i) =>
    points[i][1] > 0 && ((i + 3 * position) % stride === 0 || i === points.length - 1);
  const radius = { cloud: 2.5, guide: 0 }[shape] ?? 3.5;
  const cloud = { backgroundColor: `${look.borderColor}aa`, borderWidth: 0, pointStyle: "circle" };
  return {
    ...look,
    ...(shape === "cloud" ? cloud : {}),
    label: series.name,
    data: points.map((point) => ({ x: point[0], y: point[1], tip: tipOf(plot, series, point) })),
    showLine: shape !== "dots" && shape !== "cloud",
    stepped: shape === "steps" && "before",
    pointRadius: points.map((_, i) => (isCurve && !isMarked(i) ? 0 : radius)),
    clip: false,
  };
}

/**
 * Adds what Chart.js lacks: intervals, and the marks of bounds.
 * @param {Plot} plot
 */
const annotations = (plot) => ({
  id: "annotations",
  afterDatasetsDraw: (/** @type {Chart} */ { ctx, scales }) => {
    ctx.save();
    for (const series of plot.series) {
      for (const [x, y, details] of series.points) {
        const at = [scales.x.getPixelForValue(x), scales.y.getPixelForValue(y)];
        if (details?.bound) drawBound(ctx, details.bound, at[0], at[1]);
        if (!details?.high) continue;
        const inRows = plot.rows.length > 0;
        const ends = [details.low, details.high]
          .map((value) => (inRows ? scales.x : scales.y).getPixelForValue(value));
        Object.assign(ctx, { strokeStyle: lookOf(series).borderColor, lineWidth: 1 });
        ctx.beginPath();
        const stroke = (/** @type {number[]} */ ...[from, to, left, right]) => {
          const [middle, a, b] = [at[inRows ? 1 : 0], inRows ? 0 : 1, inRows ? 1 : 0];
          const [start, end] = [[from, middle + left], [to, middle + right]];
          ctx.moveTo(start[a], start[b]);
          ctx.lineTo(end[a], end[b]);
        };
        stroke(ends[0], ends[1], 0, 0);
        for (const end of ends) stroke(end, end, -4, 4);
        ctx.stroke();
      }
    }
    ctx.restore();
  },
});

// Axes

/** @param {Axis} axis */
const scaleOf = ({ title, isLog, min, max, ticks }) => ({
  type: isLog ? "logarithmic" : "linear",
  min,
  max,
  title: { display: title !== "", text: title, padding: 2 },
  ticks: {
    maxRotation: 0,
    autoSkipPadding: 8,
    callback: (/** @type {number} */ value) => ticks.find(([at]) => at === value)?.[1],
  },
  afterBuildTicks: (/** @type {{ticks: object[]}} */ scale) => {
    scale.ticks = ticks.map(([value]) => ({ value }));
  },
});

/** @param {string[]} labels One for each row, from the top. */
function rowScale(labels) {
  const ticks = labels.map((label, row) => /** @type {[number, string]} */ ([row, label]));
  const max = labels.length - 0.5;
  const scale = scaleOf({ title: "", unit: "number", isLog: false, min: -0.5, max, ticks });
  const look = { ...scale.ticks, autoSkip: false, padding: 6, color: themed("--ink") };
  // Chart.js would give each of the two sides a quarter of the width at most, and cut the names.
  const afterFit = (/** @type {{ctx: CanvasRenderingContext2D, width: number}} */ fitted) => {
    fitted.ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
    fitted.width = 8 + Math.max(...labels.map((label) => fitted.ctx.measureText(label).width));
  };
  return { ...scale, reverse: true, ticks: look, grid: { drawTicks: false }, afterFit };
}

/** @param {Plot} plot */
function scalesOf({ x, y, rows }) {
  if (rows.length === 0) return { x: scaleOf(x), y: scaleOf(y) };
  const grid = { display: false, drawBorder: false, drawTicks: false };
  return {
    x: scaleOf(x),
    y: rowScale(rows.map((row) => row.label)),
    values: { ...rowScale(rows.map((row) => row.value)), axis: "y", position: "right", grid },
  };
}

// Legends

/**
 * @param {string} name
 * @param {(context: CanvasRenderingContext2D) => void} paint A sample, around (0, 0).
 */
function legendItem(name, paint) {
  const sample = Object.assign(document.createElement("canvas"), { width: 84, height: 48 });
  const context = /** @type {CanvasRenderingContext2D} */ (sample.getContext("2d"));
  context.setTransform(3, 0, 0, 3, 42, 24);
  paint(context);
  return element("li", sample, name);
}

/**
 * Names are whole here, however long. Pointing at one fades the other series.
 * @param {Plot} plot
 * @param {Chart} chart
 */
function legendOf(plot, chart) {
  const highlight = (/** @type {number} */ chosen) => {
    const faded = { borderColor: themed("--rule"), backgroundColor: themed("--rule"), order: 1 };
    chart.data.datasets = plot.series.map((series, i) => {
      return { ...datasetOf(plot, series, i), ...(chosen >= 0 && i !== chosen ? faded : {}) };
    });
    chart.update();
  };
  const items = (plot.hasLegend ? plot.series : []).map((series, i) => {
    const look = lookOf(series);
    const item = legendItem(series.name, (context) => {
      const { borderColor: strokeStyle, backgroundColor: fillStyle } = look;
      Object.assign(context, { strokeStyle, fillStyle, lineWidth: 1.5 });
      context.setLineDash(look.borderDash);
      if (series.shape !== "dots") context.stroke(new Path2D("M-14 0H14"));
      context.setLineDash([]);
      Chart.helpers.drawPoint(context, { ...look, radius: 3.5 }, 0, 0);
    });
    item.addEventListener("pointerenter", () => highlight(i));
    item.addEventListener("pointerleave", () => highlight(-1));
    return item;
  });
  const names = { ">": "out of time: a lower bound", "<": "an upper bound" };
  for (const [bound, name] of Object.entries(names)) {
    if (!plot.series.some(({ points }) => points.some((one) => one[2]?.bound === bound))) continue;
    items.push(legendItem(name, (context) => drawBound(context, bound, 0, 0)));
  }
  return Object.assign(element("ul", ...items), { className: "legend" });
}

// Drawing

/** @type {Map<HTMLElement, Plot>} */
const plots = new Map();
/** @type {Set<HTMLElement>} */
const drawn = new Set();

/**
 * A page is laid out for paper only after its last script has run, so there a chart has a fixed
 * size, and is scaled like a picture.
 * @param {HTMLElement} place
 * @param {Plot} plot
 */
function draw(place, plot) {
  Chart.defaults.color = themed("--faint");
  Chart.defaults.borderColor = themed("--rule");
  Chart.defaults.font.family = themed("font-family");
  Chart.defaults.font.size = isPrinting() || innerWidth < 500 ? 11 : 12;
  const old = place.querySelector("canvas");
  if (old) Chart.getChart(old)?.destroy();
  const [rowPx, plotPx] = isPrinting() ? [13, 230] : [21, 310];
  const height = plot.rows.length > 0 ? 60 + rowPx * plot.rows.length : plotPx;
  const canvas = Object.assign(document.createElement("canvas"), { width: 400, height });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", place.parentElement?.querySelector("b")?.textContent ?? "");
  const frame = Object.assign(element("div", canvas), { className: "frame" });
  if (!isPrinting()) frame.style.height = `${height}px`;
  place.replaceChildren(frame);
  const tip = (/** @type {{raw: {tip: string[]}}} */ item) => item.raw.tip;
  const isAlone = plot.rows.length > 0 && !plot.hasLegend;
  const chart = new Chart(canvas, {
    type: "scatter",
    data: { datasets: plot.series.map((series, i) => datasetOf(plot, series, i)) },
    plugins: [annotations(plot)],
    options: {
      animation: false,
      responsive: !isPrinting(),
      devicePixelRatio: isPrinting() ? 3 : devicePixelRatio,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", intersect: false, axis: isAlone ? "y" : "xy" },
      layout: { padding: { top: 8, right: 8 } },
      scales: scalesOf(plot),
      plugins: {
        legend: { display: false },
        tooltip: { displayColors: false, callbacks: { title: () => "", label: tip } },
      },
    },
  });
  place.append(legendOf(plot, chart));
  drawn.add(place);
}

// Those that are hidden wait until they are shown.
function drawShown() {
  for (const [place, plot] of plots) {
    if (!drawn.has(place) && (isPrinting() || place.offsetParent !== null)) draw(place, plot);
  }
}

function drawAgain() {
  drawn.clear();
  drawShown();
}

/**
 * @param {HTMLElement} place
 * @param {Plot} plot
 */
function setPlot(place, plot) {
  plots.set(place, plot);
  drawn.delete(place);
}

for (const data of allIn(document, ".plot > script")) {
  setPlot(/** @type {HTMLElement} */ (data.parentElement), JSON.parse(String(data.textContent)));
}
addEventListener("DOMContentLoaded", drawShown);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAgain);
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    document.documentElement.classList.toggle("printing", event === "beforeprint");
    drawAgain();
  });
}
