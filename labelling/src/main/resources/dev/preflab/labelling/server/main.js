// Starts the page, and joins its parts to the buttons and keys.

import { AnswerForm, clipsOf } from "./answers.js";
import { BROWSER, call } from "./api.js";
import { ColumnPicker } from "./columns.js";
import { byId, control, remembered } from "./dom.js";
import { showHistory } from "./history.js";
import { ReviewPanel } from "./review.js";
import { findScene } from "./scene.js";
import { showState, showTab, TABS } from "./screen.js";
import { Sitting } from "./sitting.js";
import { Stage } from "./stage.js";
import { connectTransport } from "./transport.js";

/** @import {Layout} from "./columns.js" */
/** @import {Answer, Question, Setup, Status} from "./types.js" */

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

/**
 * Each browser starts with a name of its own, so that nobody must type one to begin.
 *
 * @param {Setup} setup
 */
function startSitting({ report }) {
  const field = control("rater");
  const unnamed = `rater-${BROWSER.slice(0, 4)}`;
  const sitting = new Sitting(remembered.get("rater") ?? unnamed, report);
  field.value = sitting.rater;
  field.onchange = () => {
    field.value = field.value.trim() || sitting.rater;
    remembered.set("rater", field.value);
    sitting.rename(field.value, sitting.rater === unnamed);
    field.blur();
  };
  return sitting;
}

/**
 * @param {Record<string, () => void>} actions By key, in lower case.
 * @param {(key: string) => boolean} answer Takes the other keys, and says whether it knew one.
 */
function listenForKeys(actions, answer) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = event.key.toLowerCase();
    const belongsToControl =
      (target.matches("#rater, select") && key !== "escape") ||
      (target.matches("#scrub") && key.startsWith("arrow")) ||
      (target.matches("#picker *") && key === " ");
    if (belongsToControl || event.ctrlKey || event.metaKey || event.altKey) return;
    // A key held down may step through a clip, but never answers twice.
    const counts = !event.repeat || ",.".includes(key);
    if (key in actions || (counts && answer(key))) event.preventDefault();
    if (key in actions && counts) actions[key]();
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
const sitting = startSitting(setup);
const reviewPanel = new ReviewPanel(byId("review"), reviewStage, (ruling) => sitting.guide(ruling));
const form = new AnswerForm();

/** @param {Answer} answer */
form.onAnswer = (answer) => sitting.answer(answer);
/** @param {Layout} layout */
stage.onLayout = (layout) => {
  picker.reflect(layout);
  form.mark();
};
/**
 * @param {Question} question
 * @param {string} earlier
 */
sitting.onQuestion = (question, earlier) => {
  const parent = byId("pair");
  Object.assign(byId("earlier"), { textContent: earlier, hidden: !earlier });
  if (parent.dataset.id === String(question.id)) return;
  parent.dataset.id = String(question.id);
  form.ask(question);
  stage.player.playing = true;
  stage.show(clipsOf(question).map((slot) => ({ ...slot, parent, named: false })));
};
/** @param {Status} status */
sitting.onStatus = async (status) => {
  if (byId("review").offsetParent) reviewPanel.show(await call("review", sitting.rater), status);
  if (byId("history").offsetParent) {
    showHistory(await call("answers", sitting.rater), (past) => {
      showTab("compare");
      sitting.revise(past);
    });
  }
};

const undo = () => {
  showTab("compare");
  sitting.undo();
};
byId("undo").onclick = byId("message-undo").onclick = undo;
for (const tab of TABS) {
  byId(`tab-${tab}`).onclick = () => {
    showTab(tab);
    sitting.goOn();
    sitting.refresh();
  };
}
// A button that the mouse left focused would be ringed at the next key.
document.addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof HTMLButtonElement) target.blur();
});
listenForKeys(
  {
    ...connectTransport(() => (byId("review").offsetParent ? reviewStage : stage).player),
    u: undo,
    escape: () => byId("picker").removeAttribute("open"),
  },
  (key) => byId("compare").offsetParent !== null && form.press(key),
);
sitting.refresh();
