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
  return {
    stepsPerSecond: observations.includes("direction")
      ? GRID_STEPS_PER_SECOND
      : MOTION_STEPS_PER_SECOND,
    view(clip) {
      const canvas = Object.assign(make("canvas", ""), { width: PIXELS, height: PIXELS });
      return {
        element: make("figure", "scene", canvas),
        show: eachStep((step) => paint(canvas, clip.observations[rowAt(clip, step)])),
      };
    },
  };
}
