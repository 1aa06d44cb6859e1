/** @import {View} from "./types.js" */

/** The last step stays up this long, so that the end is seen before the clips start again. */
const REST_SECONDS = 0.8;

/** One clock for several views, which keeps them in step. */
export class Player {
  playing = true;
  speed = 1;
  length = 1;

  #position = 0;
  #rested = 0;
  #stepsPerSecond = 1;
  /** @type {View[]} */
  #views = [];

  /** @param {HTMLElement} container Nothing plays while it is hidden. */
  constructor(container) {
    let before = 0;
    /** @param {number} now */
    const tick = (now) => {
      requestAnimationFrame(tick);
      this.#advance(Math.min((now - before) / 1000, 0.1), container.offsetParent !== null);
      before = now;
    };
    requestAnimationFrame(tick);
  }

  get step() {
    return Math.floor(this.#position);
  }

  /**
   * @param {View[]} views
   * @param {number} length
   * @param {number} stepsPerSecond
   */
  load(views, length, stepsPerSecond) {
    this.#views.forEach((view) => view.dispose?.());
    this.#views = views;
    this.length = length;
    this.#stepsPerSecond = stepsPerSecond;
    this.seek(0);
  }

  /** @param {number} step */
  seek(step) {
    this.#position = Math.max(0, Math.min(step, this.length - 1));
    this.#rested = 0;
    this.#show(0);
  }

  /**
   * @param {number} seconds
   * @param {boolean} visible
   */
  #advance(seconds, visible) {
    const moving = this.playing && visible && !this.#views.some((view) => view.busy?.());
    const pace = moving ? this.#stepsPerSecond * this.speed : 0;
    this.#position = Math.min(this.#position + pace * seconds, this.length - 1);
    if (moving && this.step === this.length - 1) {
      this.#rested += seconds;
    }
    if (this.#rested > REST_SECONDS) {
      this.seek(0);
    } else {
      this.#show(pace);
    }
  }

  /** @param {number} pace */
  #show(pace) {
    this.#views.forEach((view) => view.show(this.#position, pace));
  }
}

/**
 * Makes a view's `show` of a function that draws one step, and is called only when that changes.
 *
 * @param {(step: number) => void} draw
 * @returns {View["show"]}
 */
export function eachStep(draw) {
  let drawn = -1;
  return (position) => {
    if (Math.floor(position) !== drawn) {
      drawn = Math.floor(position);
      draw(drawn);
    }
  };
}
