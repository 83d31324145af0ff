// Draws the report's charts from the JSON that chart_data.cpp puts in the page.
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
 */

/** @type {Corpus[]} */
const corpora = JSON.parse(String(byId("data").textContent));
const allResults = corpora.flatMap((corpus) => corpus.results);
const strategyNames = [...new Set(allResults.map((result) => result.name))];

/**
 * A strategy has the same colour, marker and dashes in every chart.
 * @param {string} name
 * @param {Point[]} data
 */
function series(name, data) {
  const index = strategyNames.indexOf(name);
  const colours = themed("--series").split(/\s+/);
  const markers = ["circle", "rect", "triangle", "rectRot", "crossRot", "star", "cross"];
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

/**
 * @param {string} name
 * @param {Point[]} data
 */
const line = (name, data) => ({
  ...series(name, data),
  showLine: true,
  pointRadius: data.length > 1 ? 0 : 4,
});

/** @param {Result[]} results */
function programNote(results) {
  return results.some((result) => result.isProgram) ? " * Includes process start." : "";
}

// The whole run

function drawThroughput() {
  const timed = allResults.filter((result) => result.timeNs > 0);
  if (timed.length === 0) {
    resetFigure("throughput", "Left out: no strategy has answered every instance of a corpus.");
    return;
  }
  const datasets = [...new Set(timed.map((result) => result.name))].map((name) => {
    const points = corpora.flatMap((corpus, row) =>
      corpus.results
        .filter((result) => result.name === name && result.timeNs > 0)
        .map((result) => {
          // Rivals stand a little apart in their row, so that equal rates hide nothing.
          const place = (corpus.results.indexOf(result) + 0.5) / corpus.results.length - 0.5;
          const x = 1e9 / result.timeNs;
          return { x, y: row + 0.4 * place, tip: `${name}: ${rate(x)}` };
        }));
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
    note: (gaps ? "A strategy has no mark where it did not answer every instance." : "") +
      programNote(timed),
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
    const bar = series(name, [{ x, y, tip: `${name}: ${mebibytes(x)}` }]);
    return { ...bar, barThickness: 14, grouped: false };
  });
  draw("memory", {
    type: "bar",
    datasets,
    scales: {
      x: linearAxis("", mebibytes),
      y: { ...rowAxis(names), offset: false, grid: { display: false } },
    },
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
  const basis = shown < corpus.instances ? `a sample of ${count(shown)} of the` : "all";
  return `From ${basis} ${all} instances.${programNote(results)}`;
}

/** @param {Corpus} corpus */
function drawCactus(corpus) {
  const results = clockedIn(corpus);
  const datasets = results.map(({ name, buckets }) => {
    const total = buckets.reduce((sum, [, instances]) => sum + instances, 0);
    let within = 0;
    const points = buckets.map(([timeNs, instances]) => {
      within += instances;
      const x = Math.round((within / total) * corpus.instances);
      return { x, y: Math.max(1, timeNs), tip: `${name}: ${count(x)} within ${duration(timeNs)}` };
    });
    return { ...line(name, points), clip: false };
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
  /** @param {number} timeNs */
  const binOf = (timeNs) => Math.floor(binsPerDoubling * Math.log2(timeNs + 1));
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
    const backgroundColor = `${curve.borderColor}22`;
    return { ...curve, cubicInterpolationMode: "monotone", fill: true, backgroundColor };
  });
  draw("latency", {
    datasets,
    scales: {
      x: logAxis("time", duration, valuesOn(datasets, "x")),
      y: linearAxis("instances", percent),
    },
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
  const best = corpus.sample.map((_, i) => Math.min(...results.map(({ sampleNs }) => sampleNs[i])));
  const ratios = results.map(({ sampleNs }) =>
    sampleNs.map((timeNs, i) => Math.max(1, timeNs) / Math.max(1, best[i])).sort((a, b) => a - b));
  const x = logAxis("time against the best", factor, ratios.flat());
  const datasets = results.map(({ name }, r) => {
    const steps = [...ratios[r], x.max].flatMap((ratio, i, all) => {
      const y = Math.min(1, (i + 1) / best.length);
      const tip = `${name}: ${percent(y)} within ${factor(ratio)}`;
      return ratio === all[i + 1] ? [] : [{ x: ratio, y, tip }];
    });
    if (steps[0].x > 1) steps.unshift({ x: 1, y: 0, tip: `${name}: never the best` });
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
    borderColor: themed("--faint"),
    borderWidth: 1,
    borderDash: [4, 4],
  };
  const wins = percent(points.filter((point) => point.y < point.x).length / points.length);
  const backgroundColor = `${dots.borderColor}99`;
  draw("scatter", {
    datasets: [{ ...dots, backgroundColor, borderWidth: 0, pointStyle: "circle" }, diagonal],
    scales: { x, y },
    legend: false,
    note: `Below the line, on ${wins}, ${up.name} is faster. ` +
      sampleNote(corpus, points.length, [across, up]),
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
    (batched ? " With “batch: false”, a corpus clocks batch strategies singly too." : "");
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

// The page opens on the corpus that has the most to show.
const richness = corpora.map((corpus) => clockedIn(corpus).length * corpus.sample.length);
fillSelect("corpus", corpora, richness.indexOf(Math.max(...richness)));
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
