// The controls for playback: pause, scrub and speed.

import { byId, control } from "./dom.js";

/** @import {Player} from "./player.js" */

/**
 * @param {() => Player} shown The one that is on show.
 * @returns {Record<string, () => void>} What each key does.
 */
export function connectTransport(shown) {
  const scrub = control("scrub");
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

  const toggle = () => (shown().playing = !shown().playing);
  /** @param {number} step */
  const stopAt = (step) => {
    shown().playing = false;
    shown().seek(step);
  };
  /** @param {number} notches */
  const shiftSpeed = (notches) => {
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
  };

  byId("play").onclick = toggle;
  scrub.oninput = () => stopAt(Number(scrub.value));
  speed.onchange = () => speed.blur();
  // Left focused by the mouse, the slider would take the arrow keys that answer.
  scrub.onpointerup = () => scrub.blur();

  let drawn = "";
  const follow = () => {
    requestAnimationFrame(follow);
    const player = shown();
    player.speed = Number(speed.value);
    const now = [player.playing, player.step, player.length].join();
    if (now === drawn) return;
    drawn = now;
    byId("play").textContent = player.playing ? "Pause" : "Play";
    byId("step").textContent = `${player.step + 1} / ${player.length}`;
    scrub.max = String(player.length - 1);
    scrub.value = String(player.step);
  };
  follow();

  return {
    " ": toggle,
    ",": () => stopAt(shown().step - 1),
    ".": () => stopAt(shown().step + 1),
    "[": () => shiftSpeed(-1),
    "]": () => shiftSpeed(1),
  };
}
