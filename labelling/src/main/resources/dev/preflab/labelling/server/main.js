// Starts the page, and joins its parts to the buttons and keys.

import { call } from "./api.js";
import { ColumnPicker } from "./columns.js";
import { byId, control, remembered } from "./dom.js";
import { ReviewPanel } from "./review.js";
import { findScene } from "./scene.js";
import { showState, showTab } from "./screen.js";
import { Sitting } from "./sitting.js";
import { Stage } from "./stage.js";
import { connectTransport } from "./transport.js";

/** @import {Layout} from "./columns.js" */
/** @import {Choice, Question, Setup, Status} from "./types.js" */

/** @returns {Promise<Setup>} */
async function loadSetup() {
  for (;;) {
    try {
      return await call("setup", "");
    } catch {
      showState("disconnected");
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/** Each browser starts with a name of its own, so that nobody must type one to begin. */
function startSitting() {
  const field = control("rater");
  const sitting = new Sitting(
    remembered.get("rater") ?? `rater-${Math.random().toString(36).slice(2, 6)}`,
  );
  remembered.set("rater", sitting.rater);
  field.value = sitting.rater;
  field.onchange = () => {
    field.value = field.value.trim() || sitting.rater;
    remembered.set("rater", field.value);
    sitting.rename(field.value);
    field.blur();
  };
  return sitting;
}

/** @param {Record<string, () => void>} actions By key, in lower case. */
function listenForKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = event.key.toLowerCase();
    const belongsToControl =
      target.matches("#rater, select") ||
      (target.matches("#scrub") && key.startsWith("arrow")) ||
      (target.matches("#picker *") && key === " ");
    if (belongsToControl || event.ctrlKey || event.metaKey || event.altKey || !(key in actions))
      return;
    event.preventDefault();
    // A key held down may step through a clip, but never answers twice.
    if (!event.repeat || ",.".includes(key)) actions[key]();
  });
}

const setup = await loadSetup();
document.title = `${setup.title} · preflab`;
byId("title").textContent = setup.title;
byId("instructions").textContent = setup.instructions;

const scene = findScene(setup);
const picker = new ColumnPicker(setup, () => stages.forEach((each) => each.rebuild()));
const stages = ["compare", "review"].map((id) => new Stage(byId(id), picker, scene));
const [stage, reviewStage] = stages;
const reviewPanel = new ReviewPanel(byId("review"), reviewStage);
const sitting = startSitting();

/** @param {Layout} layout */
stage.onLayout = (layout) => picker.reflect(layout);
/** @param {Question} question */
sitting.onQuestion = (question) => {
  const parent = byId("pair");
  if (parent.dataset.id === String(question.id)) return;
  parent.dataset.id = String(question.id);
  stage.player.playing = true;
  stage.show([
    { clip: question.first, heading: "First", className: "first", parent },
    { clip: question.second, heading: "Second", className: "second", parent },
  ]);
};
/** @param {Status} status */
sitting.onStatus = async (status) => {
  if (byId("review").offsetParent) reviewPanel.show(await call("review", sitting.rater), status);
};

/** @param {Choice} choice */
const answer = (choice) => () => {
  if (byId("compare").offsetParent) sitting.answer(choice);
};
const undo = () => {
  showTab("compare");
  sitting.undo();
};
for (const choice of /** @type {Choice[]} */ (["first", "second", "tie", "skip"])) {
  byId(choice).onclick = answer(choice);
}
byId("undo").onclick = byId("message-undo").onclick = undo;
byId("tab-compare").onclick = () => showTab("compare");
byId("tab-review").onclick = () => {
  showTab("review");
  sitting.refresh();
};
// A button that the mouse left focused would be ringed at the next key.
document.addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
});
listenForKeys({
  ...connectTransport(stage.player),
  arrowleft: answer("first"),
  1: answer("first"),
  arrowright: answer("second"),
  2: answer("second"),
  t: answer("tie"),
  s: answer("skip"),
  u: undo,
});
sitting.refresh();
