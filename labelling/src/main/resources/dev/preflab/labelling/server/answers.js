// What each kind of question asks, and the buttons and keys that answer it.

import { byId, make } from "./dom.js";

/** @import {Answer, Question} from "./types.js" */

/** A second tap of one finger comes sooner than this, and nobody has seen the new clips by then. */
const GUARD_MS = 500;

const PROMPTS = {
  pairs: "Which clip is better?",
  rankings: "Pick the clips in order, the best first",
  ratings: "How good is this clip?",
  success: "Is the task done in this clip?",
};

const LETTERS = "ABCD";

/** @param {Question} question */
export function clipsOf({ first, second, clips }) {
  if (first && second) {
    return [
      { clip: first, heading: "First", className: "first" },
      { clip: second, heading: "Second", className: "second" },
    ];
  }
  return (clips ?? []).map((clip, place, all) => ({
    clip,
    heading: all.length > 1 ? LETTERS[place] : "",
    className: ["first", "second", "third", "fourth"][place],
  }));
}

/** @param {Answer} answer */
export function inWords({ choice, ranks, rating, success }) {
  if (ranks) {
    const places = ranks.map((_, place) => place).sort((one, other) => ranks[one] - ranks[other]);
    return places.map((place) => LETTERS[place]).join(", then ");
  }
  if (rating !== undefined) return `${rating} of 5`;
  if (success !== undefined) return success ? "Done" : "Not done";
  const words = { first: "First is better", second: "Second is better", tie: "Tie" };
  return choice && choice !== "skip" ? words[choice] : "Can’t tell";
}

/** The answer to the question on show, while it is being given. */
export class AnswerForm {
  /** @type {(answer: Answer) => void} */
  onAnswer = () => {};

  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();
  /** @type {number[]} The places that were picked for a ranking, the best first. */
  #picked = [];
  #because = "";
  #guard = 0;

  constructor() {
    byId("skip").onclick = () => this.#give({ choice: "skip" });
    byId("pair").onclick = ({ target }) => {
      const trace = /** @type {Element} */ (target).closest(".trace");
      const card = /** @type {Element} */ (target).closest(".clip");
      if (trace instanceof HTMLElement) {
        this.#because = this.#because === trace.title ? "" : trace.title;
        this.mark();
      } else if (card && byId("pair").dataset.kind === "rankings") {
        this.press(String([...byId("pair").children].indexOf(card) + 1));
      }
    };
  }

  /** @param {Question} question */
  ask(question) {
    this.#picked = [];
    this.#because = "";
    this.#keys.clear();
    byId("prompt").textContent = PROMPTS[question.kind];
    byId("pair").dataset.kind = byId("answers").dataset.kind = question.kind;
    byId("answers").replaceChildren(...this.#buttons(question), byId("skip"), byId("undo"));
    this.#keys.set("s", /** @type {HTMLButtonElement} */ (byId("skip")));
    clearTimeout(this.#guard);
    this.#enable(false);
    this.#guard = setTimeout(() => this.#enable(true), GUARD_MS);
  }

  /** @param {string} key In lower case. Returns whether it is one of the form's. */
  press(key) {
    this.#keys.get(key)?.click();
    return this.#keys.has(key);
  }

  /** Shows the reason and the places on cards that have just been built. */
  mark() {
    const traces = [...byId("pair").querySelectorAll(".trace")];
    for (const trace of traces) {
      trace.classList.toggle("because", trace.getAttribute("title") === this.#because);
    }
    const hint = traces.length > 0 ? "If one plot decides it, click that before you answer." : "";
    byId("why").textContent = this.#because ? `Because of ${this.#because}` : hint;
    [...byId("pair").querySelectorAll(".clip > header")].forEach((header, place) =>
      header.setAttribute(
        "data-place",
        ["", "Best", "2nd", "3rd"][this.#picked.indexOf(place) + 1],
      ),
    );
  }

  /** @param {Question} question */
  #buttons(question) {
    /** @type {(id: string, keys: string[], answer: Answer, className?: string) => HTMLElement} */
    const giving = (id, keys, answer, className = "") =>
      this.#button(id, inWords(answer), keys, className, () => this.#give(answer));
    switch (question.kind) {
      case "pairs":
        return [
          giving("first", ["arrowleft", "1"], { choice: "first" }, "choice first"),
          giving("tie", ["t"], { choice: "tie" }),
          giving("second", ["arrowright", "2"], { choice: "second" }, "choice second"),
        ];
      case "success":
        return [
          giving("failed", ["n", "arrowleft"], { success: false }, "choice second"),
          giving("succeeded", ["y", "arrowright"], { success: true }, "choice first"),
        ];
      case "ratings":
        return [1, 2, 3, 4, 5].map((rating) =>
          this.#button(`stars-${rating}`, "★".repeat(rating), [`${rating}`], "choice first", () =>
            this.#give({ rating }),
          ),
        );
      case "rankings":
        return clipsOf(question).map(({ heading, className }, place, all) =>
          this.#button(`pick-${place}`, heading, [`${place + 1}`], `choice ${className}`, () =>
            this.#pick(place, all.length),
          ),
        );
    }
  }

  /**
   * @param {string} id
   * @param {string} words
   * @param {string[]} keys The first is shown.
   * @param {string} className
   * @param {() => void} onclick
   */
  #button(id, words, keys, className, onclick) {
    const shown = { arrowleft: "←", arrowright: "→" }[keys[0]] ?? keys[0].toUpperCase();
    const button = make("button", className, words, " ", make("kbd", "", shown));
    keys.forEach((key) => this.#keys.set(key, button));
    return Object.assign(button, { id, onclick });
  }

  /**
   * Picking a clip again takes it back. The last one needs no pick.
   *
   * @param {number} place
   * @param {number} count
   */
  #pick(place, count) {
    const others = this.#picked.filter((other) => other !== place);
    this.#picked = others.length < this.#picked.length ? others : [...others, place];
    this.mark();
    if (this.#picked.length === count - 1) {
      const rank = (/** @type {number} */ own) => this.#picked.indexOf(own) + 1 || count;
      this.#give({ ranks: Array.from({ length: count }, (_, own) => rank(own)) });
      this.#picked = [];
    }
  }

  /** @param {boolean} enabled */
  #enable(enabled) {
    this.#keys.forEach((button) => (button.disabled = !enabled));
  }

  /** @param {Answer} answer */
  #give(answer) {
    this.onAnswer({ ...answer, because: answer.choice === "skip" ? "" : this.#because });
  }
}
