// The controls for playback: pause, scrub and speed.

import { byId, control } from "./dom.js";

/** @import {Player} from "./player.js" */

/**
 * @param {Player} player
 * @returns {Record<string, () => void>} What each key does.
 */
export function connectTransport(player) {
  const scrub = control("scrub");
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

  const toggle = () => (player.playing = !player.playing);
  /** @param {number} step */
  const stopAt = (step) => {
    player.playing = false;
    player.seek(step);
  };
  /** @param {number} notches */
  const shiftSpeed = (notches) => {
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
    player.speed = Number(speed.value);
  };

  byId("play").onclick = toggle;
  scrub.oninput = () => stopAt(Number(scrub.value));
  speed.onchange = () => {
    shiftSpeed(0);
    speed.blur();
  };
  // Left focused by the mouse, the slider would take the arrow keys that answer.
  scrub.onpointerup = () => scrub.blur();

  let shown = "";
  player.onFrame = () => {
    const now = [player.playing, player.step, player.length].join();
    if (now === shown) return;
    shown = now;
    byId("play").textContent = player.playing ? "Pause" : "Play";
    byId("step").textContent = `${player.step + 1} / ${player.length}`;
    scrub.max = String(player.length - 1);
    scrub.value = String(player.step);
  };

  return {
    " ": toggle,
    ",": () => stopAt(player.step - 1),
    ".": () => stopAt(player.step + 1),
    "[": () => shiftSpeed(-1),
    "]": () => shiftSpeed(1),
  };
}
