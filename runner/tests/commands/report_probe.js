// Appended to a report by report_test.cpp. It works the page's controls as a reader would, and
// replaces the page with what it saw, as JSON, for the browser to print.
"use strict";

function seenCharts() {
  const charts = {};
  for (const canvas of document.querySelectorAll("canvas")) {
    if (canvas.offsetParent === null) continue;
    const chart = Chart.getChart(canvas);
    const { left, top, width, height } = chart.chartArea;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = copy.getImageData(left, top, width, height).data;
    // The grid and the text are grey, so colour is data.
    const coloured = pixels.some((red, i) => {
      return i % 4 === 0 && pixels[i + 3] > 100 && Math.abs(red - pixels[i + 2]) > 60;
    });
    charts[canvas.closest("figure").id] = {
      coloured,
      labels: chart.data.datasets.map((dataset) => dataset.label),
      across: chart.options.scales.x.title.text,
    };
  }
  return { charts, text: document.getElementById("instances").innerText };
}

function choose(id, index) {
  const select = document.getElementById(id);
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change"));
  return seenCharts();
}

addEventListener("load", () => {
  const seen = {
    text: document.body.innerText,
    injected: document.querySelectorAll("img, [onerror]").length,
    tooWide: document.documentElement.scrollWidth > innerWidth,
    opening: seenCharts(),
    rivals: [0, 1].map((index) => choose("scatter-x", index)),
    corpora: [...document.getElementById("corpus").options].map((_, i) => choose("corpus", i)),
    requests: performance.getEntriesByType("resource").map((entry) => entry.name),
  };
  const json = JSON.stringify(seen).replace(/[&<>\u00a0]/g, (letter) => {
    return `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
  document.documentElement.replaceChildren(json);
});
