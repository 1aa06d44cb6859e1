// The live view: what the reward has learned so far, and how far the raters agree.

import { formatNumber, make, plural } from "./dom.js";

/** @import {Stage} from "./stage.js" */
/** @import {Review, Status, Training} from "./types.js" */

const MOST_FEATURES = 8;

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string} text */
const soft = (text) => make("p", "soft", text);

/**
 * @param {string} heading
 * @param {...Node} content
 */
function tile(heading, ...content) {
  return make("div", "card tile", make("h2", "", heading), ...content);
}

/**
 * @param {string} name
 * @param {number} share
 * @param {string} reading
 * @param {string} [className]
 */
function barRow(name, share, reading, className = "") {
  const bar = make("div", "bar");
  bar.style.width = percent(Math.max(0, share));
  const row = make(
    "li",
    `bar-row ${className}`,
    make("span", "", name),
    bar,
    make("span", "", reading),
  );
  row.title = name;
  return row;
}

/** @param {Review} review */
function formulaTile({ terms }) {
  const rows = terms.map(({ text, share, sureness }) =>
    make(
      "li",
      "term",
      make("code", "", text),
      make("span", "soft", `${percent(share)} of it, ${percent(sureness)} sure`),
    ),
  );
  const element = tile("The reward is the sum of", make("ul", "", ...rows));
  element.classList.add("wide");
  return element;
}

/** @param {Review} review */
function findingsTile({ findings, verdict, reason, next_step, audited }) {
  const items = findings.map(({ text, severity }) =>
    make("li", `finding ${severity.toLowerCase()}`, text),
  );
  const element = tile(
    `Verdict, after ${plural(audited, "answer")}`,
    make("p", `figure verdict ${verdict}`, verdict ?? ""),
    make("p", "", reason ?? ""),
    make("p", "soft", "Next: ", make("code", "", next_step ?? "")),
    make("ul", "", ...items),
  );
  element.classList.add("wide");
  return element;
}

/** @param {Review} review */
function featuresTile({ features }) {
  const top = features.filter(
    (feature, rank) => rank < MOST_FEATURES && (rank === 0 || feature.reliance >= 0.005),
  );
  const rows = top.map(({ name, reliance, suspect }) =>
    barRow(suspect ? `⚠ ${name}` : name, reliance, percent(reliance), suspect ? "suspect" : ""),
  );
  return tile("What the reward relies on", make("ul", "", ...rows));
}

/** @param {Review} review */
function stabilityTile({ stability }) {
  if (!stability)
    return tile(
      "Has it settled?",
      soft("This needs two fits, ten answers apart, that tell some clips from others."),
    );
  return tile(
    "Has it settled?",
    make("p", "figure", percent(stability.unchanged)),
    soft(
      `of the pairs that it tells well apart were in the same order ${stability.answers_ago} answers ago.`,
    ),
  );
}

/** @param {Training} training */
function trainingTile({ steps, steps_per_second, beats_untrained }) {
  const count = (/** @type {number} */ value) => Math.round(value).toLocaleString("en");
  const figure = make("p", "figure", count(steps));
  figure.id = "policy-steps";
  return tile(
    "The policy",
    figure,
    soft(`steps so far, ${count(steps_per_second)} a second. It trains while you compare.`),
    ...(beats_untrained === null
      ? []
      : [
          make(
            "p",
            "",
            `By the learned reward, its clips beat the untrained policy’s ${percent(beats_untrained)} of the time.`,
          ),
        ]),
  );
}

/** @param {Status} status */
function ratersTile({ raters, agreement, answered, set_aside }) {
  const rows = raters.map(({ name, answers }) =>
    barRow(name || "script", answers / (answered || 1), String(answers)),
  );
  return tile(
    "Raters",
    make("ul", "", ...rows),
    agreement.pairs > 0
      ? make(
          "p",
          "agreement",
          `They agreed on ${agreement.agreed} of the ${plural(agreement.pairs, "pair")} that two of them judged.`,
        )
      : soft("With two raters or more, one pair in ten goes to two of them, to measure agreement."),
    ...(set_aside > 0
      ? [
          soft(
            `${plural(set_aside, "answer")} about episodes that have left the data: kept, but not used.`,
          ),
        ]
      : []),
  );
}

export class ReviewPanel {
  #heading = make("div", "");
  #tiles = make("div", "tiles");
  #policy = make("div", "gallery policy");
  #best = make("div", "gallery best");
  #worst = make("div", "gallery worst");
  #galleries = [
    make("h2", "", "Best clips under this reward"),
    this.#best,
    make("h2", "", "Worst clips"),
    this.#worst,
  ];
  #shownClips = "";
  #stage;

  /**
   * @param {HTMLElement} container
   * @param {Stage} stage
   */
  constructor(container, stage) {
    this.#stage = stage;
    container.append(this.#heading, this.#tiles, this.#policy, ...this.#galleries);
  }

  /**
   * @param {Review} review
   * @param {Status} status
   */
  show(review, status) {
    const fitted = review.terms.length > 0;
    const behind = review.answers === status.answered ? "" : " A newer fit is on its way.";
    this.#heading.replaceChildren(
      make("h1", "", fitted ? "The reward so far" : "No reward yet"),
      soft(
        fitted
          ? `Fitted on ${plural(review.answers, "answer")}${review.training ? "" : ", and saved"}.${behind}`
          : "The first fit follows the first answer that is not a skip.",
      ),
    );
    this.#tiles.replaceChildren(
      ...(fitted ? [formulaTile(review)] : []),
      ...(review.verdict ? [findingsTile(review)] : []),
      ...(review.training ? [trainingTile(review.training)] : []),
      ...(review.features.length > 0 ? [featuresTile(review)] : []),
      ...(fitted ? [stabilityTile(review)] : []),
      ratersTile(status),
    );
    this.#galleries.forEach((element) => (element.hidden = !fitted));
    this.#showClips(review);
  }

  /** @param {Review} review */
  #showClips({ best, worst, training }) {
    const now = training?.clip;
    const signature = [now?.episode, ...[...best, ...worst].map(({ score }) => score)].join();
    if (signature === this.#shownClips) return;
    this.#shownClips = signature;
    /** @type {(scored: Review["best"], parent: HTMLElement) => import("./stage.js").Slot[]} */
    const slots = (scored, parent) =>
      scored.map(({ score, clip }) => ({
        clip,
        heading: `Return ${formatNumber(score)}`,
        className: "",
        parent,
      }));
    const policy = now
      ? [{ clip: now, heading: "The policy now", className: "", parent: this.#policy }]
      : [];
    this.#stage.show([...policy, ...slots(best, this.#best), ...slots(worst, this.#worst)]);
  }
}
