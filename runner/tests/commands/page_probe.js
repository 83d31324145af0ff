// Part of page_test.cpp, which puts this in the page and calls its functions.
"use strict";

// The charts that show, by their kind.
function seenCharts() {
  const charts = {};
  for (const canvas of document.querySelectorAll(".frame canvas")) {
    if (canvas.offsetParent === null) continue;
    const chart = Chart.getChart(canvas);
    const { left, top, width, height } = chart.chartArea;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = copy.getImageData(left, top, width, height).data;
    // The grid and the text are grey, so colour is data.
    const isColoured = pixels.some((red, i) => {
      return i % 4 === 0 && pixels[i + 3] > 100 && Math.abs(red - pixels[i + 2]) > 60;
    });
    if (!isColoured) continue;
    charts[canvas.closest("figure").classList[2]] = {
      labels: chart.data.datasets.map((dataset) => dataset.label),
      across: chart.options.scales.x.title.text,
    };
  }
  return charts;
}

const shown = (selector) =>
  [...document.querySelectorAll(selector)].filter((one) => one.offsetParent !== null);

// The selector's corpus, and that of the charts.
const chosenAndShown = () =>
  [document.getElementById("corpus").value, shown(".corpus h3")[0].firstChild.data.trim()];

// Scrolls to a chart, and gives the place in the window of the end of one of its rows.
function endOfRow(kind, row) {
  const canvas = shown(`.${kind} .frame canvas`)[0];
  canvas.scrollIntoView();
  const chart = Chart.getChart(canvas);
  const { left, top } = canvas.getBoundingClientRect();
  return [left + chart.chartArea.right - 2, top + chart.scales.y.getPixelForValue(row)];
}

const tipIn = (kind) =>
  Chart.getChart(shown(`.${kind} .frame canvas`)[0]).tooltip.body?.[0].lines.join(" ") ?? "";

// This listener follows the page's own.
addEventListener("beforeprint", () => {
  const places = [...document.querySelectorAll(".plot")];
  window.printed = {
    places: places.length,
    charts: places.filter((place) => place.querySelector("canvas")?.width >= 1000).length,
  };
});
