// The list of past answers, from which any can be played again and changed.

import { inWords } from "./answers.js";
import { byId, make, plural } from "./dom.js";

/** @import {Past} from "./types.js" */

/** A longer list would be slow to build, and nobody reads that far. */
const MOST_ROWS = 1000;

/** @param {Past} past */
export function describe({ answer, because }) {
  return inWords(answer) + (because ? `, because of ${because}` : "");
}

/**
 * @param {Past[]} answers
 * @param {(past: Past) => void} replay
 */
export function showHistory(answers, replay) {
  const signature = JSON.stringify(answers);
  if (byId("history").dataset.shown === signature) return;
  byId("history").dataset.shown = signature;
  const rows = answers.slice(0, MOST_ROWS).map((past) => {
    const row = make(
      "button",
      past.doubted ? "past doubted" : "past",
      make("b", "", `#${past.id + 1}`),
      make("span", "", describe(past)),
      make("span", "soft", past.doubted ? "The other answers contradict it" : ""),
      make("span", "soft", past.rater || "script"),
    );
    row.onclick = () => replay(past);
    return row;
  });
  byId("history").replaceChildren(
    make("h1", "", plural(answers.length, "answer")),
    make("p", "soft", "Those in doubt come first. Pick one to see it again, or to change it."),
    ...rows,
  );
}
