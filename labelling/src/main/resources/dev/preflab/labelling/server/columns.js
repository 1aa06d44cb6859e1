// The data's columns, and the rater's choice of which to see.

import { byId, control, formatNumber, make, remembered } from "./dom.js";

/** @import {Clip, Setup} from "./types.js" */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {(clip: Clip) => number[]} values
 * @property {number[]} range Its lowest and highest value in the data.
 * @property {(value: number, digits?: number) => string} format
 */

/**
 * @typedef {object} Layout
 * @property {Column[]} series
 * @property {[Column, Column] | null} path
 */

/** As many time series as fit on a laptop's screen. */
const FIRST_OBSERVATIONS = 9;
const FIRST_ACTIONS = 3;

/**
 * @param {Setup} setup
 * @returns {Column[]}
 */
function columnsOf(setup) {
  /** @type {(table: "observations" | "actions") => (name: string, index: number) => Column} */
  const column = (table) => (name, index) => ({
    name,
    values: (clip) => clip[table].map((row) => row[index]),
    range: setup.ranges[table][index],
    format: formatNumber,
  });
  const actions = setup.discrete_actions
    ? [{ ...column("actions")("action", 0), format: (/** @type {number} */ i) => setup.actions[i] }]
    : setup.actions.map(column("actions"));
  return [...setup.observations.map(column("observations")), ...actions];
}

/** The choice of columns. Until the rater makes one, clips that have pictures show only those. */
export class ColumnPicker {
  /** @type {{series: string[], x: string, y: string} | null} */
  #chosen = remembered.get("columns");
  #columns;
  #boxes;
  #standard;

  /**
   * @param {Setup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.#columns = columnsOf(setup);
    const names = this.#columns.map((column) => column.name);
    const observations = setup.observations;
    // Only two axes of one thing make a path.
    const twin = (/** @type {string} */ name) =>
      name.replace(/(?<![a-z])x(?![a-z])/i, (axis) => (axis === "x" ? "y" : "Y"));
    const x = observations.find((name) => twin(name) !== name && observations.includes(twin(name)));
    const y = x && twin(x);
    this.#standard = {
      series: [
        ...observations.slice(0, FIRST_OBSERVATIONS),
        ...names.slice(observations.length).slice(0, FIRST_ACTIONS),
      ],
      x: x ?? "",
      y: y ?? "",
    };

    this.#boxes = names.map((value) =>
      Object.assign(make("input", ""), { type: "checkbox", value }),
    );
    byId("series-list").append(...this.#boxes.map((box) => make("label", "", box, " ", box.value)));
    for (const axis of ["path-x", "path-y"]) {
      byId(axis).append(new Option("none", ""), ...names.map((name) => new Option(name, name)));
    }

    const choose = () => {
      this.#chosen = {
        series: this.#boxes.filter((box) => box.checked).map((box) => box.value),
        x: control("path-x").value,
        y: control("path-y").value,
      };
      remembered.set("columns", this.#chosen);
      onChange();
    };
    /** @param {boolean} checked */
    const tickAll = (checked) => () => {
      this.#boxes.forEach((box) => (box.checked = checked));
      choose();
    };
    const picker = byId("picker");
    picker.onchange = choose;
    byId("series-all").onclick = tickAll(true);
    byId("series-none").onclick = tickAll(false);
    document.addEventListener("click", (event) => {
      if (!event.composedPath().includes(picker)) picker.removeAttribute("open");
    });
  }

  /**
   * @param {boolean} pictured Whether every clip has a drawing or a video.
   * @returns {Layout}
   */
  layout(pictured) {
    const standard = pictured ? { series: [], x: "", y: "" } : this.#standard;
    const choice = this.#chosen ?? standard;
    const [x, y] = [choice.x, choice.y].map((name) =>
      this.#columns.find((column) => column.name === name),
    );
    /** @type {Set<string>} */
    const wanted = new Set(choice.series);
    const series = this.#columns.filter((column) => wanted.has(column.name));
    if (!pictured && series.length === 0 && !(x && y) && this.#chosen) {
      // A clip with nothing to see cannot be judged.
      this.#chosen = null;
      return this.layout(pictured);
    }
    return { series, path: x && y ? [x, y] : null };
  }

  /**
   * Makes the controls say what is on show.
   *
   * @param {Layout} layout
   */
  reflect(layout) {
    this.#boxes.forEach(
      (box, index) => (box.checked = layout.series.includes(this.#columns[index])),
    );
    control("path-x").value = layout.path?.[0].name ?? this.#chosen?.x ?? "";
    control("path-y").value = layout.path?.[1].name ?? this.#chosen?.y ?? "";
    byId("picker-summary").textContent =
      `Columns: ${layout.series.length} of ${this.#columns.length}`;
  }
}
