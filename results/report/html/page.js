// Draws the report's charts from the JSON that chart_data.cpp puts in the page. Names are only ever
// painted on a canvas or assigned to textContent, so they cannot become markup.
"use strict";

/**
 * @typedef {object} Result One strategy on one corpus.
 * @property {string} name
 * @property {boolean} isProgram
 * @property {number} timeNs Per instance; 0 if it has no time.
 * @property {number} memoryBytes
 * @property {string} whyNotClocked Empty if it has the times of single instances.
 * @property {number} clocked How many instances the buckets were made from.
 * @property {[number, number][]} buckets The longest time in each, and its instances.
 * @property {number[]} sampleNs Its times on the corpus's sample.
 *
 * @typedef {{name: string, instances: number, sample: number[], results: Result[]}} Corpus
 * @typedef {{x: number, y: number, tip: string}} Point
 * @typedef {{label: string, data: Point[]}} Series
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));
/** @param {string} name */
const themed = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();

/** @type {Corpus[]} */
const corpora = JSON.parse(String(byId("data").textContent));
const allResults = corpora.flatMap((corpus) => corpus.results);
const strategyNames = [...new Set(allResults.map((result) => result.name))];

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
 * A strategy has the same colour, marker and dashes in every chart.
 * @param {string} name
 * @param {Point[]} data
 */
function series(name, data) {
  const index = strategyNames.indexOf(name);
  const colours = themed("--series").split(/\s+/);
  const markers = ["circle", "rect", "triangle", "rectRot", "crossRot"];
  const dashes = [[], [7, 3], [2, 2]];
  return {
    label: shortened(name),
    data,
    borderColor: colours[index % colours.length],
    backgroundColor: colours[index % colours.length],
    borderWidth: 2,
    pointStyle: markers[index % markers.length],
    borderDash: dashes[index % dashes.length],
  };
}

/** @type {typeof series} */
const line = (name, data) => ({
  ...series(name, data),
  ...{ showLine: true, pointRadius: data.length > 1 ? 0 : 4 },
});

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
const valuesOn = (datasets, axis) => datasets.flatMap(({ data }) => data.map((point) => point[axis]));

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
  const usePointStyle = !datasets.some((dataset) => "showLine" in dataset);
  return new Chart(canvas, {
    type,
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", intersect: false },
      scales,
      plugins: {
        legend: {
          display: legend,
          align: "start",
          labels: { usePointStyle, boxWidth: usePointStyle ? 8 : 24, boxHeight: usePointStyle ? 8 : 0 },
        },
        tooltip: { callbacks: { title: () => "", label: tip } },
      },
      ...options,
    },
  });
}

/** @param {Result[]} results */
function programNote(results) {
  return results.some((result) => result.isProgram) ? " * Includes process start." : "";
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
  ticks: { autoSkip: false, color: themed("--ink"), callback: (/** @type {number} */ row) => shortened(names[row]) },
  afterBuildTicks: (/** @type {{ticks: object[]}} */ axis) => {
    axis.ticks = names.map((_, value) => ({ value }));
  },
});

// The whole run

function drawThroughput() {
  const timed = allResults.filter((result) => result.timeNs > 0);
  if (timed.length === 0) {
    resetFigure("throughput", "Left out: no strategy has answered every instance of a corpus.");
    return;
  }
  const datasets = [...new Set(timed.map((result) => result.name))].map((name) => {
    const points = corpora.flatMap((corpus, y) =>
      corpus.results
        .filter((result) => result.name === name && result.timeNs > 0)
        .map(({ timeNs }) => ({ x: 1e9 / timeNs, y, tip: `${name}: ${rate(1e9 / timeNs)}` })));
    return { ...series(name, points), pointRadius: 6, pointHoverRadius: 8, clip: false };
  });
  const gaps = timed.length < allResults.length;
  draw("throughput", {
    datasets,
    scales: {
      x: logAxis("", rate, valuesOn(datasets, "x")),
      y: rowAxis(corpora.map((corpus) => corpus.name)),
    },
    heightPx: 100 + 28 * corpora.length,
    note: (gaps ? "A strategy has no mark where it did not answer every instance." : "") + programNote(timed),
  });
}

function drawMemory() {
  const measured = allResults.filter((result) => result.memoryBytes > 0);
  const names = [...new Set(measured.map((result) => result.name))];
  byId("memory-section").hidden = false;
  if (names.length === 0) {
    resetFigure("memory", "Left out: no memory was measured.");
    return;
  }
  const mebibytes = (/** @type {number} */ value) => `${figure(value)} MiB`;
  const datasets = names.map((name, y) => {
    const own = measured.filter((result) => result.name === name);
    const x = Math.max(...own.map((result) => result.memoryBytes)) / 2 ** 20;
    return { ...series(name, [{ x, y, tip: `${name}: ${mebibytes(x)}` }]), barThickness: 14, grouped: false };
  });
  draw("memory", {
    type: "bar",
    datasets,
    scales: { x: linearAxis("", mebibytes), y: { ...rowAxis(names), offset: false, grid: { display: false } } },
    options: { indexAxis: "y" },
    legend: false,
    heightPx: 40 + 28 * names.length,
    note: "",
  });
}

// One corpus, instance by instance

const chosenCorpus = () => corpora[selectById("corpus").selectedIndex];
/** @param {Corpus} corpus */
const clockedIn = (corpus) => corpus.results.filter((result) => !result.whyNotClocked);

/**
 * @param {Corpus} corpus
 * @param {number} shown How many instances the chart is made from.
 * @param {Result[]} results
 */
function sampleNote(corpus, shown, results) {
  const all = count(corpus.instances);
  const basis = shown < corpus.instances ? `From a sample of ${count(shown)} of the ${all}` : `From all ${all}`;
  return `${basis} instances.${programNote(results)}`;
}

/** @param {Corpus} corpus */
function drawCactus(corpus) {
  const results = clockedIn(corpus);
  const datasets = results.map(({ name, buckets }) => {
    const total = buckets.reduce((sum, [, instances]) => sum + instances, 0);
    let within = 0;
    return line(name, buckets.map(([timeNs, instances]) => {
      within += instances;
      const x = Math.round((within / total) * corpus.instances);
      return { x, y: Math.max(1, timeNs), tip: `${name}: ${count(x)} within ${duration(timeNs)}` };
    }));
  });
  draw("cactus", {
    datasets,
    scales: {
      x: { ...linearAxis("instances", count), max: corpus.instances },
      y: logAxis("time", duration, valuesOn(datasets, "y")),
    },
    note: sampleNote(corpus, results[0].clocked, results),
  });
}

/** @param {Corpus} corpus */
function drawLatency(corpus) {
  const binsPerDoubling = 2;
  const results = clockedIn(corpus);
  const binOf = (/** @type {number} */ timeNs) => Math.floor(binsPerDoubling * Math.log2(timeNs + 1));
  const startOf = (/** @type {number} */ bin) => 2 ** (bin / binsPerDoubling);
  const datasets = results.map(({ name, buckets }) => {
    const first = binOf(buckets[0][0]) - 1;
    const bins = Array(binOf(buckets[buckets.length - 1][0]) - first + 2).fill(0);
    for (const [timeNs, instances] of buckets) bins[binOf(timeNs) - first] += instances;
    const total = bins.reduce((a, b) => a + b);
    const curve = line(name, bins.map((instances, i) => {
      const range = `${duration(startOf(first + i))} to ${duration(startOf(first + i + 1))}`;
      const y = instances / total;
      return { x: startOf(first + i + 0.5), y, tip: `${name}: ${percent(y)} from ${range}` };
    }));
    return { ...curve, cubicInterpolationMode: "monotone", fill: true, backgroundColor: `${curve.borderColor}22` };
  });
  draw("latency", {
    datasets,
    scales: { x: logAxis("time", duration, valuesOn(datasets, "x")), y: linearAxis("instances", percent) },
    note: sampleNote(corpus, results[0].clocked, results),
  });
}

const needsTwo = "Left out: it needs two strategies with the times of single instances.";

/** @param {Corpus} corpus */
function drawProfile(corpus) {
  const results = clockedIn(corpus);
  if (results.length < 2) {
    resetFigure("profile", needsTwo);
    return;
  }
  const best = corpus.sample.map((_, i) => Math.min(...results.map((result) => result.sampleNs[i])));
  const ratios = results.map(({ sampleNs }) =>
    sampleNs.map((timeNs, i) => Math.max(1, timeNs) / Math.max(1, best[i])).sort((a, b) => a - b));
  const x = logAxis("time against the best", factor, ratios.flat());
  const datasets = results.map(({ name }, r) => {
    const steps = [...ratios[r], x.max].flatMap((ratio, i, all) => {
      const y = Math.min(1, (i + 1) / best.length);
      return ratio === all[i + 1] ? [] : [{ x: ratio, y, tip: `${name}: ${percent(y)} within ${factor(ratio)}` }];
    });
    return { ...line(name, steps), stepped: "before", clip: false };
  });
  draw("profile", {
    datasets,
    scales: { x, y: { ...linearAxis("instances", percent), max: 1 } },
    note: sampleNote(corpus, best.length, results),
  });
}

function drawScatter() {
  const corpus = chosenCorpus();
  const results = clockedIn(corpus);
  if (results.length < 2) {
    resetFigure("scatter", needsTwo);
    return;
  }
  const across = results[selectById("scatter-x").selectedIndex];
  const up = results[selectById("scatter-y").selectedIndex];
  const points = corpus.sample.map((instance, i) => {
    const [x, y] = [across, up].map((result) => Math.max(1, result.sampleNs[i]));
    return { x, y, tip: `instance ${instance}: ${duration(y)} against ${duration(x)}` };
  });
  const times = points.flatMap(({ x, y }) => [x, y]);
  const [x, y] = [across, up].map((result) => logAxis(shortened(result.name), duration, times));
  const dots = series(up.name, points);
  const diagonal = {
    ...line(up.name, [x.min, x.max].map((at) => ({ x: at, y: at, tip: "equal times" }))),
    ...{ borderColor: themed("--faint"), borderWidth: 1, borderDash: [4, 4] },
  };
  const wins = percent(points.filter((point) => point.y < point.x).length / points.length);
  const translucent = { backgroundColor: `${dots.borderColor}88`, borderWidth: 0, pointStyle: "circle" };
  draw("scatter", {
    datasets: [{ ...dots, ...translucent }, diagonal],
    scales: { x, y },
    legend: false,
    note: `${up.name} is faster below the line: on ${wins}. ${sampleNote(corpus, points.length, [across, up])}`,
  });
}

function drawCorpus() {
  const corpus = chosenCorpus();
  const reasons = corpus.results
    .filter((result) => result.whyNotClocked)
    .map((result) => `${result.name} ${result.whyNotClocked}`);
  const batched = corpus.results.some((result) => result.whyNotClocked && result.timeNs > 0);
  byId("left-out").textContent =
    (reasons.length > 0 ? `Left out: ${reasons.join("; ")}.` : "") +
    (batched ? " To clock a batch strategy on single instances, give the corpus “batch: false”." : "");
  byId("instance-charts").hidden = clockedIn(corpus).length === 0;
  if (clockedIn(corpus).length === 0) return;
  drawCactus(corpus);
  drawProfile(corpus);
  drawScatter();
  drawLatency(corpus);
}

// Controls

/**
 * @param {string} id
 * @param {{name: string}[]} choices
 * @param {number} chosen
 */
function fillSelect(id, choices, chosen) {
  const select = selectById(id);
  select.replaceChildren(...choices.map((choice) => new Option(choice.name)));
  select.selectedIndex = chosen;
  select.disabled = choices.length < 2;
}

// The scatter starts with the fastest strategy against the runner-up.
function offerRivals() {
  const results = clockedIn(chosenCorpus());
  const [first, second = first] = [...results].sort((a, b) => a.timeNs - b.timeNs);
  fillSelect("scatter-y", results, results.indexOf(first));
  fillSelect("scatter-x", results, results.indexOf(second));
}

function drawAll() {
  Chart.defaults.color = themed("--faint");
  Chart.defaults.borderColor = themed("--rule");
  Chart.defaults.font.family = themed("font-family");
  drawThroughput();
  drawMemory();
  drawCorpus();
}

const clockedCounts = corpora.map((corpus) => clockedIn(corpus).length);
fillSelect("corpus", corpora, clockedCounts.indexOf(Math.max(...clockedCounts)));
offerRivals();
byId("instances").hidden = false;
drawAll();

byId("corpus").addEventListener("change", () => {
  offerRivals();
  drawCorpus();
});
byId("scatter-x").addEventListener("change", drawScatter);
byId("scatter-y").addEventListener("change", drawScatter);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
