// The live view: what the reward has learned so far, and how far the raters agree.

import { formatNumber, make, plural } from "./dom.js";

/** @import {Stage} from "./stage.js" */
/** @import {Review, Rule, Ruling, Status, Training} from "./types.js" */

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

/** @typedef {(ruling: Ruling) => void} Guide */

const RULES = {
  STRUCK: "struck out",
  MORE_IS_BETTER: "more is better",
  LESS_IS_BETTER: "less is better",
};

/**
 * @param {string} words
 * @param {string} title
 * @param {() => void} onclick
 */
function smallButton(words, title, onclick) {
  return Object.assign(make("button", "small", words), { title, onclick });
}

/**
 * @param {{name: string, rises: number}} subject
 * @param {Guide} guide
 */
function ruleButtons({ name, rises }, guide) {
  /** @type {(words: string, title: string, rule: Rule) => HTMLElement} */
  const button = (words, title, rule) =>
    smallButton(words, title, () => guide({ subject: name, rule }));
  const signs =
    rises === 0
      ? []
      : [
          button(
            "Keep +",
            "Its weight must be positive",
            rises > 0 ? "MORE_IS_BETTER" : "LESS_IS_BETTER",
          ),
          button(
            "Keep −",
            "Its weight must be negative",
            rises > 0 ? "LESS_IS_BETTER" : "MORE_IS_BETTER",
          ),
        ];
  return [...signs, button("Strike out", `No term about ${name}`, "STRUCK")];
}

/**
 * @param {Review} review
 * @param {Guide} guide
 */
function formulaTile({ terms, guidance }, guide) {
  const rows = terms.map(({ text, share, sureness, subject }) =>
    make(
      "li",
      "term",
      make("code", "", text),
      make("span", "soft", `${percent(share)} of it, ${percent(sureness)} sure`),
      make("span", "rules", ...(subject ? ruleButtons(subject, guide) : [])),
    ),
  );
  /** @type {(words: string, ruling: Ruling) => HTMLElement} */
  const set = (words, ruling) =>
    make(
      "li",
      "rule",
      words,
      " ",
      smallButton("Lift", "Take this rule back", () => guide(ruling)),
    );
  const rules = [
    ...guidance.struck.map((column) =>
      set(`The column ${column}: struck out`, { column, rule: "" }),
    ),
    ...Object.entries(guidance.rules).map(([subject, rule]) =>
      set(`Terms about ${subject}: ${RULES[rule]}`, { subject, rule: "" }),
    ),
  ];
  const element = tile("The reward is the sum of", make("ul", "", ...rows, ...rules));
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

/**
 * @param {Review} review
 * @param {Guide} guide
 */
function featuresTile({ features, terms }, guide) {
  const top = features.filter(
    (feature, rank) => rank < MOST_FEATURES && (rank === 0 || feature.reliance >= 0.005),
  );
  const rows = top.map(({ name, reliance, suspect }) => {
    const row = barRow(
      suspect ? `⚠ ${name}` : name,
      reliance,
      percent(reliance),
      suspect ? "suspect" : "",
    );
    if (terms.some(({ subject }) => subject)) {
      row.append(
        smallButton("✕", `Strike out ${name}`, () => guide({ column: name, rule: "STRUCK" })),
      );
    }
    return row;
  });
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
  #guide;

  /**
   * @param {HTMLElement} container
   * @param {Stage} stage
   * @param {Guide} guide
   */
  constructor(container, stage, guide) {
    this.#guide = guide;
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
    const tiles = [
      ...(fitted ? [formulaTile(review, this.#guide)] : []),
      ...(review.verdict ? [findingsTile(review)] : []),
      ...(review.training ? [trainingTile(review.training)] : []),
      ...(review.features.length > 0 ? [featuresTile(review, this.#guide)] : []),
      ...(fitted ? [stabilityTile(review)] : []),
      ratersTile(status),
    ];
    // A tile that has not changed stays, or a click on it could be lost.
    const old = [...this.#tiles.children];
    tiles.forEach((each, place) => {
      if (!old[place]) this.#tiles.append(each);
      else if (!old[place].isEqualNode(each)) old[place].replaceWith(each);
    });
    old.slice(tiles.length).forEach((each) => each.remove());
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
        named: true,
      }));
    const policy = now
      ? [
          {
            clip: now,
            heading: "The policy now",
            className: "",
            parent: this.#policy,
            named: false,
          },
        ]
      : [];
    this.#stage.show([...policy, ...slots(best, this.#best), ...slots(worst, this.#worst)]);
  }
}
