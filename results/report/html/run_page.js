// The controls of a run's page: the choice of a corpus and of two rivals, and the copy buttons.
"use strict";

/**
 * From chart_figures.cpp. A time is 0 if it was not clocked, -1 if the instance was not solved, and
 * -2 if it was not tried. The first `drawn` instances are a random sample.
 * @typedef {{name: string, style: number, limitNs: number, timesNs: number[]}} Rival
 * @typedef {{instances: string[], drawn: number, strategies: Rival[]}} Rivals
 * @typedef {{name: string, isDrawn: boolean, ns: number[], unsolved: boolean[]}} Meeting
 */

/** @param {ParentNode} parent */
const selectsIn = (parent) => /** @type {HTMLSelectElement[]} */ (allIn(parent, "select"));

const chartsSection = /** @type {HTMLElement} */ (document.getElementById("charts"));
const selects = selectsIn(chartsSection);
const corpusSelect = selects[0];

// Head to head

/**
 * @param {string} name
 * @param {number[]} timesNs
 * @returns {Axis}
 */
function timeAxis(name, timesNs) {
  const first = Math.floor(Math.log10(Math.min(...timesNs)));
  const last = Math.floor(Math.log10(Math.max(...timesNs))) + 1;
  /** @type {[number, string][]} */
  const ticks = [];
  for (let power = first; power <= last; ++power) {
    ticks.push([10 ** power, formats.duration(10 ** power)]);
  }
  const title = name.length > 44 ? `${name.slice(0, 14)}…${name.slice(-29)}` : name;
  return { title, unit: "duration", isLog: true, min: 10 ** first, max: 10 ** last, ticks };
}

/**
 * The instances on which one of the pair is furthest behind.
 * @param {Meeting[]} meetings
 * @param {Rival[]} pair
 * @param {number} loser
 */
function lossesOf(meetings, pair, loser) {
  const ratioOf = (/** @type {Meeting} */ { ns }) => ns[loser] / ns[1 - loser];
  const lost = meetings.filter((one) => ratioOf(one) > 1 && !one.unsolved[1 - loser]);
  const share = lost.filter((one) => one.isDrawn).length /
    Math.max(1, meetings.filter((one) => one.isDrawn).length);
  const items = lost.sort((a, b) => ratioOf(b) - ratioOf(a)).slice(0, 3).map((one) => {
    const own = one.unsolved[loser] ? "unsolved" : formats.duration(one.ns[loser]);
    return element("li", `${one.name}: ${own} against ${formats.duration(one.ns[1 - loser])}`);
  });
  const worst = items.length > 0 ? ", and worst on:" : ".";
  const heading = element("p", element("b", pair[loser].name), ` loses on ${formats.share(share)}`);
  heading.append(worst);
  return [heading, element("ol", ...items)];
}

/** @param {HTMLElement} card */
function compareRivals(card) {
  /** @type {Rivals} */
  const rivals = JSON.parse(String(allIn(card, "script")[0].textContent));
  const pair = selectsIn(card).map((select) => rivals.strategies[select.selectedIndex]);
  const meetings = rivals.instances
    .map((name, i) => {
      const unsolved = pair.map((rival) => rival.timesNs[i] === -1);
      const ns = pair.map((rival, side) => (unsolved[side] ? rival.limitNs : rival.timesNs[i]));
      return { name, isDrawn: i < rivals.drawn, ns, unsolved };
    })
    .filter(({ ns }) => Math.min(...ns) > 0);
  const timesNs = meetings.length > 0 ? meetings.flatMap(({ ns }) => ns) : [1];
  const [y, x] = pair.map((rival) => timeAxis(rival.name, timesNs));
  /** @type {Point[]} */
  const points = meetings.map(({ name, ns, unsolved }) => {
    const bound = unsolved.includes(true) ? ">" : "";
    return [ns[1], ns[0], { low: 0, high: 0, bound, label: name }];
  });
  /** @type {Series[]} */
  const series = [
    { name: pair[0].name, style: pair[0].style, shape: "cloud", points },
    { name: "equal times", style: 0, shape: "guide", points: [[x.min, x.min], [x.max, x.max]] },
  ];
  setPlot(allIn(card, ".plot")[0], { x, y, rows: [], series, hasLegend: false });
  allIn(card, ".losses")[0].replaceChildren(
    ...lossesOf(meetings, pair, 0),
    ...lossesOf(meetings, pair, 1),
    element("p", `From the ${meetings.length} instances that both have a result for.`));
  // A strategy cannot meet itself, and the arrow keys step over its rival.
  selectsIn(card).forEach((select, side, both) => {
    for (const option of select.options) {
      option.disabled = option.index === both[1 - side].selectedIndex && select.length > 2;
    }
  });
}

// Choices

function showChoices() {
  allIn(chartsSection, ".corpus").forEach((corpus, i) => {
    corpus.classList.toggle("unchosen", i !== corpusSelect.selectedIndex);
  });
  drawShown();
  // They belong to this place in the history, so that Back returns to them.
  history.replaceState(selects.map((select) => select.selectedIndex), "");
}

function restoreChoices() {
  const linked = /^#(?:corpus|charts)-(\d+)$/.exec(location.hash)?.[1];
  if (history.state?.length === selects.length) {
    selects.forEach((select, i) => (select.selectedIndex = history.state[i]));
  } else if (Number(linked) < corpusSelect.length) {
    corpusSelect.selectedIndex = Number(linked);
  }
  allIn(chartsSection, ".head-to-head").forEach(compareRivals);
  showChoices();
}

for (const card of allIn(chartsSection, ".head-to-head")) {
  selectsIn(card).forEach((select, side, both) => {
    select.addEventListener("change", () => {
      const other = both[1 - side];
      if (other.selectedIndex === select.selectedIndex) {
        other.selectedIndex = select.selectedIndex === 0 ? 1 : 0;
      }
      compareRivals(card);
      showChoices();
    });
  });
}
corpusSelect.selectedIndex = Number(corpusSelect.dataset.richest);
corpusSelect.addEventListener("change", showChoices);
allIn(chartsSection, ".chooser")[0].hidden = corpusSelect.length < 2;
addEventListener("popstate", restoreChoices);
restoreChoices();

// Without a clipboard, the command is left selected.
for (const command of allIn(document, ".command code")) {
  const button = element("button", "Copy");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(command);
    const copying = navigator.clipboard?.writeText(String(command.textContent));
    const isCopied = await copying?.then(() => true, () => false);
    button.textContent = isCopied ? "Copied" : "Selected";
  });
  command.after(button);
}
