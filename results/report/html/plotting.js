// Units, axes and figures on top of Chart.js. Text is only ever painted on a canvas or assigned to
// textContent, so a name cannot become markup.
"use strict";

/**
 * @typedef {{x: number, y: number, tip: string}} Point
 * @typedef {{label: string, data: Point[], [style: string]: unknown}} Series
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));
/** @param {string} name */
const themed = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();

// Units

/** @param {number} value */
const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
/** @param {number} value */
const count = (value) => value.toLocaleString("en");
/** @param {number} value */
const percent = (value) => `${figure(100 * value)}%`;
/** @param {number} value */
const factor = (value) => `${figure(value)}x`;
/** @param {string} name */
const shortened = (name) => (name.length > 24 ? `${name.slice(0, 11)}…${name.slice(-12)}` : name);

/** @param {string[]} units Each a thousand times the one before. */
const scaledBy = (units) => (/** @type {number} */ value) => {
  const step = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log10(value) / 3)));
  return `${figure(value / 1000 ** step)} ${units[step]}`;
};
const duration = scaledBy(["ns", "us", "ms", "s"]);
const rate = scaledBy(["/s", "k/s", "M/s", "G/s"]);

// Chart parts

/**
 * @param {string} title
 * @param {(value: number) => string} format
 */
const linearAxis = (title, format) => ({
  type: "linear",
  beginAtZero: true,
  title: { display: title !== "", text: title },
  ticks: { callback: format, maxRotation: 0, maxTicksLimit: 6 },
});

/**
 * From a round value below the values to one above, with ticks at powers of ten, and at 2 and 5
 * times those where there is room.
 * @param {string} title
 * @param {(value: number) => string} format
 * @param {number[]} values
 */
function logAxis(title, format, values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const round = [];
  for (let power = Math.floor(Math.log10(least)); power <= Math.log10(most) + 1; ++power) {
    round.push(...[1, 2, 5].map((step) => ({ value: step * 10 ** power, step })));
  }
  const min = Math.max(...round.map((tick) => tick.value).filter((value) => value <= least));
  const max = Math.min(...round.map((tick) => tick.value).filter((value) => value > most));
  const ticks = round.filter(({ value, step }) => {
    return value >= min && value <= max && (step === 1 || max / min <= 100);
  });
  return {
    type: "logarithmic",
    min,
    max,
    title: { display: title !== "", text: title },
    ticks: { callback: format, maxRotation: 0 },
    afterBuildTicks: (/** @type {{ticks: object[]}} */ axis) => {
      axis.ticks = ticks;
    },
  };
}

/**
 * @param {Series[]} datasets
 * @param {"x" | "y"} axis
 */
function valuesOn(datasets, axis) {
  return datasets.flatMap(({ data }) => data.map((point) => point[axis]));
}

/**
 * Clears the figure but for its caption, and gives it a line of text.
 * @param {string} id
 * @param {string} note
 */
function resetFigure(id, note) {
  const figureElement = byId(id);
  const canvas = figureElement.querySelector("canvas");
  if (canvas) Chart.getChart(canvas).destroy();
  const text = Object.assign(document.createElement("p"), { className: "note", textContent: note });
  figureElement.replaceChildren(figureElement.children[0], text);
  figureElement.hidden = false;
  return text;
}

/**
 * @param {string} id
 * @param {object} chart
 * @param {Series[]} chart.datasets
 * @param {object} chart.scales
 * @param {string} chart.note
 * @param {string} [chart.type]
 * @param {boolean} [chart.legend]
 * @param {number} [chart.heightPx]
 * @param {object} [chart.options]
 */
function draw(id, { datasets, scales, note, type = "scatter", legend = true, heightPx, options }) {
  const plot = Object.assign(document.createElement("div"), { className: "plot" });
  if (heightPx) plot.style.height = `${heightPx}px`;
  const canvas = plot.appendChild(document.createElement("canvas"));
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", String(byId(id).children[0].textContent));
  resetFigure(id, note).before(plot);
  const tip = (/** @type {{raw: Point}} */ item) => item.raw.tip;
  const labels = datasets.some((dataset) => "showLine" in dataset)
    ? { boxWidth: 24, boxHeight: 0 }
    : { usePointStyle: true, boxWidth: 8, boxHeight: 8, padding: 14 };
  return new Chart(canvas, {
    type,
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", intersect: false },
      layout: { padding: { top: 4, right: 4 } },
      scales,
      plugins: {
        legend: { display: legend, position: "bottom", labels },
        tooltip: { callbacks: { title: () => "", label: tip } },
      },
      ...options,
    },
  });
}

/**
 * An axis with a row for each name, from the top.
 * @param {string[]} names
 */
const rowAxis = (names) => ({
  type: "linear",
  reverse: true,
  min: -0.5,
  max: names.length - 0.5,
  ticks: {
    autoSkip: false,
    color: themed("--ink"),
    callback: (/** @type {number} */ row) => shortened(names[row]),
  },
  afterBuildTicks: (/** @type {{ticks: object[]}} */ axis) => {
    axis.ticks = names.map((_, value) => ({ value }));
  },
});
