// Time series and x-y paths. Clips that are shown together share their scales.

import { make, makeSvg } from "./dom.js";
import { eachStep } from "./player.js";

/** @import {Column} from "./columns.js" */
/** @import {Clip, View} from "./types.js" */

/**
 * @param {Column} column
 * @param {Clip[]} clips
 */
function sharedScale(column, clips) {
  // A lone clip is judged against all the others.
  const values = [...clips.flatMap(column.values), ...(clips.length > 1 ? [] : column.range)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  // Enough digits to tell the two ends apart.
  const digits =
    [3, 4, 5, 6].find((n) => low === high || column.format(low, n) !== column.format(high, n)) ?? 7;
  return {
    low: column.format(low, digits),
    high: column.format(high, digits),
    /** @param {number} value */
    format: (value) => column.format(value, digits),
    /** @param {number} value */
    percent: (value) => (low === high ? 50 : (100 * (value - low)) / (high - low)),
  };
}

/** @param {...Node} shapes Drawn in percent of the width and the height. */
function drawing(...shapes) {
  return makeSvg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...shapes);
}

/**
 * @param {string} className
 * @param {string[]} points
 */
function line(className, points) {
  return makeSvg("polyline", { class: className, points: [points[0], ...points].join(" ") });
}

/**
 * @param {Clip} clip
 * @param {number} step
 */
export function rowAt(clip, step) {
  return Math.floor(step / clip.stride);
}

/**
 * @param {Column[]} columns
 * @param {Clip} clip
 * @param {Clip[]} group The clips on show, this one among them.
 * @returns {View}
 */
export function seriesView(columns, clip, group) {
  const lastStep = Math.max(1, ...group.map((other) => other.length - 1));
  const traces = columns.map((column) => {
    const scale = sharedScale(column, group);
    const values = column.values(clip);
    const points = values.map(
      (value, row) => `${(100 * row * clip.stride) / lastStep},${100 - scale.percent(value)}`,
    );
    const cursor = makeSvg("line", { class: "cursor", y1: "0", y2: "100" });
    const reading = make("span", "");
    const element = make(
      "div",
      "trace",
      make(
        "div",
        "label",
        make("span", "name", column.name.replace(/^observation\.(state\.)?/, "")),
        reading,
      ),
      make("div", "plot", drawing(cursor, line("", points))),
      make("div", "scale", make("span", "", scale.high), make("span", "", scale.low)),
    );
    element.title = column.name;
    /** @param {number} step */
    const draw = (step) => {
      cursor.setAttribute("transform", `translate(${(100 * step) / lastStep})`);
      reading.textContent = scale.format(values[rowAt(clip, step)]);
    };
    return { element, draw };
  });
  const element = make("div", "series", ...traces.map((trace) => trace.element));
  // The fewer they are, the larger.
  const across = Math.ceil(Math.sqrt(traces.length / 2));
  element.style.setProperty("--across", String(across));
  element.style.setProperty("--down", String(Math.ceil(traces.length / across)));
  return {
    element,
    show: eachStep((step) => traces.forEach((trace) => trace.draw(step))),
  };
}

/**
 * @param {[Column, Column]} axes
 * @param {Clip} clip
 * @param {Clip[]} group The clips on show, this one among them.
 * @returns {View}
 */
export function pathView([x, y], clip, group) {
  const [across, up] = [sharedScale(x, group), sharedScale(y, group)];
  const heights = y.values(clip);
  const points = x
    .values(clip)
    .map((value, row) => `${across.percent(value)},${100 - up.percent(heights[row])}`);
  const whole = line("ahead", points);
  const svg = drawing(whole);
  return {
    element: make(
      "figure",
      "path",
      svg,
      make("span", "axis up", `↑ ${y.name}: ${up.low} to ${up.high}`),
      make("span", "axis across", `→ ${x.name}: ${across.low} to ${across.high}`),
    ),
    show: eachStep((step) => {
      const row = rowAt(clip, step);
      svg.replaceChildren(
        whole,
        line("travelled", points.slice(0, row + 1)),
        line("dot", [points[row]]),
      );
    }),
  };
}
