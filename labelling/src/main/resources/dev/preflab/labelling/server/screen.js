// The page's states, each of which says what is happening, and its header.

import { byId, control } from "./dom.js";

/** @import {Status} from "./types.js" */

const MESSAGES = {
  asking: ["", ""],
  waiting: ["No question is ready", "The next one is being chosen, and will appear here."],
  finished: [
    "All done, thank you",
    "Every question is answered and stored. To go on, start preflab again with a larger --budget.",
  ],
  ended: ["preflab has finished", ""],
  disconnected: [
    "Disconnected",
    "preflab is not answering. Every answer that it accepted is stored. Start the same command again, and this page carries on by itself.",
  ],
  refused: [
    "This address is out of date",
    "The server now holds another labelling folder. Open the address that preflab printed when it started.",
  ],
};

/**
 * @param {keyof typeof MESSAGES} state
 * @param {string} [detail] Replaces the state's usual explanation.
 */
export function showState(state, detail) {
  const [title, text] = MESSAGES[state];
  document.body.dataset.state = state;
  byId("message-title").textContent = title;
  byId("message-text").textContent = detail ?? text;
  byId("message-undo").hidden =
    control("undo").disabled || !["waiting", "finished"].includes(state);
}

/** @param {string | null} text */
export function showAlert(text) {
  byId("alert").hidden = !text;
  byId("alert").textContent = text;
}

/** @param {Status} status */
export function showProgress({ answered, budget, last_answer, name_shared }) {
  byId("shared-name").hidden = !name_shared;
  byId("count").textContent = `${answered} of ${budget}`;
  Object.assign(byId("progress"), { max: budget, value: answered });
  control("undo").disabled = last_answer === null;
}

export const TABS = ["compare", "review", "history"];

/** @param {string} tab */
export function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const other of TABS) {
    byId(`tab-${other}`).ariaPressed = String(other === tab);
  }
}
