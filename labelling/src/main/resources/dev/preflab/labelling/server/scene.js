// Drawings of the built-in tasks, by the script that the server offers as scenes.js.

import { make } from "./dom.js";
import { eachStep } from "./player.js";
import { rowAt } from "./plots.js";

/** @import {Clip, Setup, View} from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {number} stepsPerSecond
 * @property {(clip: Clip) => View} view
 */

/** @typedef {(canvas: HTMLCanvasElement, observation: number[]) => void} Painter */

const PIXELS = 960;
const GRID_CELLS = 8;

/** A walk on a grid is read move by move; the other tasks are motion. */
const GRID_STEPS_PER_SECOND = 7;
const MOTION_STEPS_PER_SECOND = 20;

/**
 * @param {Setup} setup
 * @returns {Scene | null}
 */
export function findScene({ observations }) {
  /** @type {Painter | null | undefined} */
  const paint = Reflect.get(window, "sceneFor")?.(observations);
  if (!paint) return null;
  const onGrid = observations.includes("direction");
  const cell = ["x", "y"].map((name) => observations.indexOf(name));
  return {
    stepsPerSecond: onGrid ? GRID_STEPS_PER_SECOND : MOTION_STEPS_PER_SECOND,
    view(clip) {
      const canvas = Object.assign(make("canvas", ""), { width: PIXELS, height: PIXELS });
      const cells = clip.observations.map((row) => cell.map((column) => row[column]));
      return {
        element: make("figure", "scene", canvas),
        show: eachStep((step) => {
          const row = rowAt(clip, step);
          paint(canvas, clip.observations[row]);
          if (onGrid) paintTrail(canvas, cells.slice(0, row + 1));
        }),
      };
    },
  };
}

/**
 * Marks where the agent has been, so that a rater need not remember two walks at once.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {number[][]} cells
 */
function paintTrail(canvas, cells) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const size = PIXELS / GRID_CELLS;
  pen.save();
  Object.assign(pen, {
    strokeStyle: "rgb(28 32 36 / 28%)",
    lineWidth: size / 7,
    lineCap: "round",
    lineJoin: "round",
  });
  pen.beginPath();
  cells.forEach(([x, y]) => pen.lineTo((x + 0.5) * size, (y + 0.5) * size));
  pen.stroke();
  pen.restore();
}
