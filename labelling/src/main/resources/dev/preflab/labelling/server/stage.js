// Builds the cards of clips that play together, from the views that suit each.

import { make, plural, remembered } from "./dom.js";
import { framesView, videoView } from "./footage.js";
import { Player } from "./player.js";
import { pathView, seriesView } from "./plots.js";

/** @import {ColumnPicker, Layout} from "./columns.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Clip, Frames, Video, View} from "./types.js" */

/**
 * A clip with its heading, and the element that its card goes into. One that is being judged is not
 * named, as that would tell which came later.
 *
 * @typedef {{clip: Clip, heading: string, className: string, parent: HTMLElement, named: boolean}} Slot
 */

/** For data that does not say how fast it ran: a clip of 25 steps takes 2.5 seconds. */
const STEPS_PER_SECOND = 10;
const LONGEST_PLAY_SECONDS = 12;

export class Stage {
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Map<Video | Frames, string>} Why some footage cannot be shown. */
  #failures = new Map();
  /** @type {(layout: Layout) => void} */
  onLayout = () => {};
  /** @type {string | null} The one that is shown large. */
  #camera = remembered.get("camera");
  #picker;
  #scene;

  /**
   * @param {HTMLElement} container
   * @param {ColumnPicker} picker
   * @param {Scene | null} scene
   */
  constructor(container, picker, scene) {
    this.player = new Player(container);
    this.#picker = picker;
    this.#scene = scene;
  }

  /** @param {Slot[]} slots */
  show(slots) {
    this.#slots = slots;
    this.#failures.clear();
    this.rebuild();
  }

  rebuild() {
    const clips = this.#slots.map((slot) => slot.clip);
    const layout = this.#picker.layout(
      this.#scene !== null || clips.every((clip) => this.#playable(clip).length > 0),
    );
    const cards = this.#slots.map((slot) => this.#card(slot, layout, clips));
    this.#slots.forEach((slot) => slot.parent.replaceChildren());
    this.#slots.forEach((slot, index) => slot.parent.append(cards[index].element));
    const length = Math.max(1, ...clips.map((clip) => clip.length));
    const pace =
      clips.flatMap((clip) => clip.footage)[0]?.fps ??
      this.#scene?.stepsPerSecond ??
      Math.max(STEPS_PER_SECOND, length / LONGEST_PLAY_SECONDS);
    this.player.load(cards, length, pace);
    this.onLayout(layout);
  }

  /** @param {Clip} clip */
  #playable(clip) {
    return clip.footage.filter((source) => !this.#failures.has(source));
  }

  /**
   * @param {Clip} clip
   * @returns {View[]}
   */
  #pictures(clip) {
    const chosen = (/** @type {Video | Frames} */ source) => Number(source.camera === this.#camera);
    const sources = this.#playable(clip).sort((one, other) => chosen(other) - chosen(one));
    const views = sources.map((source) => {
      /** @param {string} reason */
      const fail = (reason) => {
        this.#failures.set(source, reason);
        this.rebuild();
      };
      const view =
        source.kind === "video" ? videoView(source, clip, fail) : framesView(source, clip, fail);
      if (source !== sources[0]) {
        view.element.className = "inset";
        view.element.onclick = (event) => {
          event.stopPropagation();
          this.#camera = source.camera;
          remembered.set("camera", source.camera);
          this.rebuild();
        };
      }
      return view;
    });
    return views.length === 0 && this.#scene ? [this.#scene.view(clip)] : views;
  }

  /**
   * @param {Slot} slot
   * @param {Layout} layout
   * @param {Clip[]} group
   * @returns {View}
   */
  #card({ clip, heading, className, named }, layout, group) {
    const staged = [
      ...this.#pictures(clip),
      ...(layout.path ? [pathView(layout.path, clip, group)] : []),
    ];
    const below = layout.series.length > 0 ? [seriesView(layout.series, clip, group)] : [];
    const views = [...staged, ...below];
    const notices = new Set([
      clip.notice,
      ...clip.footage.map((source) => this.#failures.get(source)),
    ]);
    const last = clip.length - 1;
    const element = make(
      "article",
      `card clip ${className}`,
      make(
        "header",
        "",
        make("h2", "", heading),
        make(
          "span",
          "origin",
          clip.made_up
            ? "made up, to test the reward"
            : named
              ? `episode ${clip.episode.replace(/@\d+$/, "")}`
              : "",
        ),
      ),
      ...[...notices].flatMap((notice) => (notice ? [make("p", "notice", notice)] : [])),
      ...(clip.terminated
        ? [make("p", "ending", `The episode ends after ${plural(clip.length, "step")}`)]
        : []),
      make("div", "stage", ...staged.map((view) => view.element)),
      ...below.map((view) => view.element),
    );
    return {
      element,
      show(position, pace) {
        element.classList.toggle("ended", position >= (clip.terminated ? last : clip.length));
        views.forEach((view) => view.show(Math.min(position, last), pace));
      },
      busy: () => views.some((view) => view.busy?.()),
      dispose: () => views.forEach((view) => view.dispose?.()),
    };
  }
}
