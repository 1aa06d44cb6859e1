// One rater's exchange with the server: take a question, answer it, undo, and reconnect.

import { call, Refusal } from "./api.js";
import { describe } from "./history.js";
import { showAlert, showProgress, showState } from "./screen.js";

/** @import {Answer, Past, Question, Ruling, Status} from "./types.js" */

const HEARTBEAT_MS = 2000;
const RETRY_MS = 300;

export class Sitting {
  /** @type {(question: Question, earlier: string) => void} With words on an earlier answer to it. */
  onQuestion = () => {};
  /** @type {(status: Status) => Promise<void>} */
  onStatus = async () => {};

  /** @type {Question | null} */
  #question = null;
  /** @type {Status | null} */
  #status = null;
  /** @type {{name: string, body: object} | null} A write that the server has not replied to. */
  #unsent = null;
  /** Calls go one after another, so that no late reply can bring back an old question. */
  #queue = Promise.resolve();
  #timer = 0;
  #writing = false;
  /** @type {{id: number, words: string} | null} */
  #undone = null;
  /** Whether the question on show has an answer, which the next one replaces. */
  #revising = false;
  #finished = false;
  #report;

  /**
   * @param {string} rater
   * @param {string} report Where it is written.
   */
  constructor(rater, report) {
    this.rater = rater;
    this.#report = report;
  }

  /** @param {Answer} answer */
  answer(answer) {
    if (this.#question) {
      this.#write(this.#revising ? "change" : "answer", { id: this.#question.id, ...answer });
    }
  }

  undo() {
    const id = this.#status?.last_answer ?? null;
    if (id === null || this.#writing) return;
    this.#enqueue(async () => {
      /** @type {Past[]} */
      const answers = await call("answers", this.rater);
      const past = answers.find((each) => each.id === id);
      this.#undone = past ? { id, words: `You took back: ${describe(past)}.` } : null;
    });
    this.#write("undo", { id });
  }

  /** @param {Past} past */
  revise(past) {
    this.#enqueue(async () => {
      /** @type {Question} */
      const question = await call("replay", this.rater, { id: past.id });
      this.#question = question;
      this.#revising = true;
      this.onQuestion(
        question,
        `${past.rater || "A script"} answered: ${describe(past)}. Answer again to change that.`,
      );
      showState("asking");
    });
  }

  /** Leaves an answer that is being revised as it is. */
  goOn() {
    if (this.#revising) this.#enqueue(() => this.#load());
  }

  /** @param {Ruling} ruling */
  guide(ruling) {
    this.#enqueue(async () => this.#update(await call("guide", this.rater, ruling)));
  }

  /**
   * @param {string} rater
   * @param {boolean} same Whether it is the same person, whose answers go with them.
   */
  rename(rater, same) {
    this.#enqueue(async () => {
      const before = this.rater;
      if (same) await call("rename", before, { name: rater });
      this.rater = rater;
      await call("leave", before, {});
      await this.#load();
    });
  }

  refresh() {
    this.#enqueue(() => this.#sync(false));
  }

  /**
   * A key pressed before the next pair is on screen is dropped: nobody has seen that pair.
   *
   * @param {string} name
   * @param {object} body
   */
  #write(name, body) {
    if (this.#writing || this.#unsent) return;
    this.#writing = true;
    this.#enqueue(async () => {
      this.#unsent = { name, body };
      await this.#sync(true).finally(() => (this.#writing = false));
    });
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.#queue = this.#queue
      .then(work)
      .catch((error) => this.#fail(error))
      .then(() => {
        clearTimeout(this.#timer);
        const settled = this.#question || this.#status?.finished;
        this.#timer = setTimeout(() => this.refresh(), settled ? HEARTBEAT_MS : RETRY_MS);
      });
  }

  /** @param {boolean} moved Whether the rater's question is likely to have changed. */
  async #sync(moved) {
    await this.#send();
    if (moved || !this.#question) {
      await this.#load();
    } else {
      await this.#update(await call("status", this.rater));
    }
  }

  /** A write that got no reply is sent again, which is safe: the server stores it once. */
  async #send() {
    if (!this.#unsent) return;
    try {
      await call(this.#unsent.name, this.rater, this.#unsent.body);
      showAlert(null);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 401) throw error;
      showAlert(`That was not saved: ${error.message}.`);
    }
    this.#unsent = null;
  }

  async #load() {
    /** @type {Question | null} */
    const question = await call("question", this.rater);
    const status = await call("status", this.rater);
    this.#question = question;
    this.#revising = false;
    if (this.#undone?.id !== question?.id) this.#undone = null;
    if (question) this.onQuestion(question, this.#undone?.words ?? "");
    await this.#update(status);
  }

  /** @param {Status} status */
  async #update(status) {
    this.#status = status;
    showProgress(status);
    this.#finished = status.finished;
    if (status.finished && !this.#revising) {
      this.#question = null;
      showState("finished");
    } else if (this.#question) {
      showState("asking");
    } else {
      showState("waiting", whyWaiting(status));
    }
    await this.onStatus(status);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#question = null;
    this.#status = null;
    if (!(error instanceof Refusal) && this.#finished) {
      showState("ended", `Every answer is stored. The report is ${this.#report}`);
    } else if (!(error instanceof Refusal)) {
      showState("disconnected");
    } else if (error.status === 401) {
      showState("refused");
    } else {
      showState("disconnected", error.message);
    }
  }
}

/** @param {Status} status */
function whyWaiting({ problem, raters, budget, answered }) {
  if (problem) return `No new question can be made: ${problem}.`;
  const others = raters.filter((rater) => rater.active).length - 1;
  return budget - answered <= others
    ? "The last questions are with other raters. If they leave, one will appear here."
    : undefined;
}
