// Draws a report's blocks. Other scripts add renderers before the page has loaded.

/** @typedef {{name: string, y: (number | string)[], low: (number | string)[], high: (number | string)[]}} Line */
/** @typedef {{title: string, x_label: string, y_label: string, x: number[], lines: Line[]}} Chart */

const LINE_COLOURS = [
  "#3e63dd",
  "#e5484d",
  "#30a46c",
  "#f76b15",
  "#8e4ec6",
  "#00a2c7",
  "#8b8d98",
  "#ad7f58",
  "#d6409f",
  "#1c2024",
];

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children strings become text, never markup
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {string[][]} rows */
function renderTable(rows) {
  const lines = rows.map((row, index) =>
    element("tr", "", ...row.map((cell) => element(index ? "td" : "th", "", cell))),
  );
  return element("div", "scroll", element("table", "", ...lines));
}

/**
 * @param {Chart} chart
 * @param {number} width
 */
function renderChart(chart, width) {
  /** @param {(number | string)[]} values JSON spells NaN as a string */
  const withGaps = (values) => values.map((value) => (typeof value === "number" ? value : null));
  /** @type {(number | null)[][]} */
  const data = [chart.x];
  /** @type {object[]} */
  const series = [{ label: chart.x_label }];
  /** @type {object[]} */
  const bands = [];
  chart.lines.forEach((line, index) => {
    const colour = LINE_COLOURS[index % LINE_COLOURS.length];
    data.push(withGaps(line.y));
    series.push({
      label: line.name,
      stroke: colour,
      width: 2,
      spanGaps: true,
      points: { show: chart.x.length < 25 },
    });
    if (line.low.length) {
      bands.push({ series: [data.length, data.length + 1], fill: `${colour}22` });
      data.push(withGaps(line.high), withGaps(line.low));
      const edge = {
        class: "u-edge",
        stroke: "transparent",
        spanGaps: true,
        points: { show: false },
      };
      series.push({ ...edge }, { ...edge });
    }
  });
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  /** @type {(plot: unknown, ticks: number[]) => string[]} */
  const values = (_, ticks) => ticks.map((tick) => compact.format(tick));
  const holder = element("div", "");
  const options = {
    title: chart.title,
    width,
    height: 230,
    series,
    bands,
    scales: { x: { time: false } },
    axes: [
      { label: chart.x_label, labelSize: 18, size: 30, values },
      { label: chart.y_label || undefined, labelSize: 18, values },
    ],
    legend: { show: chart.lines.length > 1, live: false },
  };
  new uPlot(options, data, holder);
  holder.querySelectorAll(".u-edge").forEach((entry) => entry.remove());
  return holder;
}

/** @type {Record<string, (data: any) => HTMLElement>} */
const renderers = {
  heading: (text) => element("h2", "", text),
  text: (text) => element("p", "", text),
  links: (/** @type {string[]} */ files) =>
    element(
      "ul",
      "",
      ...files.map((file) =>
        element(
          "li",
          "",
          Object.assign(element("a", "", file), {
            href: `./${file.split("/").map(encodeURIComponent).join("/")}`,
          }),
        ),
      ),
    ),
  finding: ({ tone, text }) => element("p", `finding ${tone}`, text),
  tiles: (/** @type {{label: string, value: string, detail: string}[]} */ tiles) =>
    element(
      "div",
      "row",
      ...tiles.map((tile) =>
        element(
          "div",
          "tile",
          tile.label,
          element("strong", "", tile.value),
          element("small", "", tile.detail),
        ),
      ),
    ),
  verdict: ({ verdict, reason, next_step }) =>
    element(
      "div",
      `finding verdict ${verdict === "usable" ? "good" : "bad"}`,
      element("p", "", element("strong", "", verdict), ` ${reason}`),
      element("p", "", "Next: ", element("code", "", next_step)),
    ),
  table: renderTable,
  formula: (rows) => element("div", "formula", renderTable(rows)),
  folded: ({ title, rows }) =>
    element("details", "", element("summary", "", title), renderTable(rows)),
  charts: (/** @type {Chart[]} */ charts) => {
    const width = Math.min(
      charts.some((chart) => chart.lines.length > 2) ? 510 : 335,
      innerWidth - 40,
    );
    return element("div", "row", ...charts.map((chart) => renderChart(chart, width)));
  },
};

addEventListener("DOMContentLoaded", () => {
  for (const block of JSON.parse(document.getElementById("blocks")?.textContent ?? "[]")) {
    document.querySelector("main")?.append(renderers[block.kind](block.data));
  }
});
