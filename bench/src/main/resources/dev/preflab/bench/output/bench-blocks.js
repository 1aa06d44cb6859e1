// The report's blocks that show a suite: each seed's score, and the preference graphs.

/** @typedef {{returns: number[], mean: number | null, interval: number[], best: number | null}} ScoreResult */
/** @typedef {{method: string, score: ScoreResult, paper_mean: number | null}} Strip */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children strings become text, never markup
 */
function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} title
 * @param {number} width
 * @param {number} height
 * @param {Node[]} shapes
 */
function svgFigure(title, width, height, shapes) {
  const size = { width, viewBox: `0 0 ${width} ${height}`, style: "max-width: 100%" };
  const picture = svgElement(
    "svg",
    { ...size, "font-size": 12, role: "img", "aria-label": title },
    ...shapes,
  );
  return element("figure", "", element("figcaption", "", title), picture);
}

/**
 * Returns round values that span a range in about five steps.
 * @param {number} low
 * @param {number} high
 */
function roundTicks(low, high) {
  const rough = (high - low || 1) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((multiple) => multiple * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first) + 1;
  return Array.from({ length: count }, (_, index) =>
    Number(((first + index) * step).toPrecision(6)),
  );
}

/** @param {{title: string, strips: Strip[]}} plot */
function renderStrips({ title, strips }) {
  const [width, left, right, rowHeight] = [500, 150, 484, 22];
  const bottom = strips.length * rowHeight;
  const values = strips
    .flatMap(({ score, paper_mean }) => [...score.returns, score.best, paper_mean])
    .filter((value) => value !== null);
  const ticks = roundTicks(Math.min(0, ...values), Math.max(0, ...values));
  /** @param {number} value */
  const x = (value) =>
    left + ((right - left) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  const axis = ticks.flatMap((tick) => [
    svgElement("path", { d: `M${x(tick)} 0V${bottom}`, stroke: "#e0e1e6" }),
    svgElement(
      "text",
      { x: x(tick), y: bottom + 14, "text-anchor": "middle", fill: "#60646c" },
      String(tick),
    ),
  ]);
  const rows = strips.flatMap(({ method, score, paper_mean }, index) => {
    const y = (index + 0.5) * rowHeight;
    const colour = LINE_COLOURS[index % LINE_COLOURS.length];
    const shapes = [
      svgElement("text", { x: left - 10, y: y + 4, "text-anchor": "end" }, method),
      // Equal scores would hide each other, so the dots are staggered.
      ...score.returns.map((value, run) =>
        svgElement("circle", {
          cx: x(value),
          cy: y + 3 * ((run % 5) - 2),
          r: 2.5,
          fill: colour,
          opacity: 0.5,
        }),
      ),
    ];
    /** @type {(d: string, style?: Record<string, string | number>) => void} */
    const mark = (d, style = {}) =>
      void shapes.push(svgElement("path", { d, stroke: "#1c2024", fill: "none", ...style }));
    if (score.best !== null)
      mark(`M${x(score.best)} ${y - rowHeight / 2}v${rowHeight}`, { "stroke-dasharray": "3 2.5" });
    if (score.interval.length)
      mark(`M${x(score.interval[0])} ${y}H${x(score.interval[1])}`, { "stroke-width": 1.5 });
    if (score.mean !== null) mark(`M${x(score.mean)} ${y - 6}v12`, { "stroke-width": 2 });
    if (paper_mean !== null) mark(`M${x(paper_mean)} ${y - 5}l5 5l-5 5l-5 -5z`);
    return shapes;
  });
  return svgFigure(title, width, bottom + 20, [...axis, ...rows]);
}

/** @param {{title: string, nodes: number[][], edges: number[][]}} graph */
function renderGraph({ title, nodes, edges }) {
  const [size, margin] = [500, 6];
  const points = nodes.map((node) =>
    node.map((share) => (margin + share * (size - 2 * margin)).toFixed(1)),
  );
  const neighbours = nodes.map(() => new Set());
  for (const [from, to] of edges) {
    neighbours[from].add(to);
    neighbours[to].add(from);
  }
  /** @type {(inTriangle: boolean, stroke: string) => Node} */
  const lines = (inTriangle, stroke) => {
    const d = edges
      .filter(
        ([from, to]) =>
          [...neighbours[from]].some((third) => neighbours[to].has(third)) === inTriangle,
      )
      .map(([from, to]) => `M${points[from].join(" ")}L${points[to].join(" ")}`);
    return svgElement("path", { d: d.join(""), stroke, "stroke-width": 0.6, fill: "none" });
  };
  return svgFigure(title, size, size, [
    lines(false, "#8b8d98"),
    lines(true, LINE_COLOURS[1]),
    ...points.map(([cx, cy]) => svgElement("circle", { cx, cy, r: 1.8, fill: LINE_COLOURS[0] })),
  ]);
}

renderers.strips = (plots) => element("div", "row", ...plots.map(renderStrips));
renderers.graphs = (graphs) => element("div", "row", ...graphs.map(renderGraph));
