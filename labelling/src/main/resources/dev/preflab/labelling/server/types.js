// The shapes of the server's JSON, and of the page's own parts.

/**
 * @typedef {object} Setup
 * @property {string} title
 * @property {string} instructions
 * @property {string[]} observations
 * @property {string[]} actions The names of the dimensions, or of the choices.
 * @property {boolean} discrete_actions
 * @property {{observations: number[][], actions: number[][]}} ranges
 * @property {string} report Where it is written.
 */

/**
 * @typedef {{kind: "video", camera: string, media: string, file_name: string, start_seconds: number, fps: number, converted: string}} Video
 * @typedef {{kind: "frames", camera: string, media: string[], fps: number}} Frames
 */

/**
 * @typedef {object} Clip
 * @property {string} episode
 * @property {number} start
 * @property {number} length
 * @property {string | null} made_up What it shows, if nobody recorded it.
 * @property {boolean} terminated Whether the episode ends with it, other than by a time limit.
 * @property {number} stride The steps between two rows.
 * @property {number[][]} observations
 * @property {number[][]} actions
 * @property {(Video | Frames)[]} footage
 * @property {string | null} notice
 */

/**
 * @typedef {"pairs" | "rankings" | "ratings" | "success"} Kind
 * @typedef {{id: number, kind: Kind, first?: Clip, second?: Clip, clips?: Clip[]}} Question
 * @typedef {"first" | "second" | "tie" | "skip"} Choice
 * @typedef {{choice?: Choice, ranks?: number[], rating?: number, success?: boolean, because?: string}} Answer
 * @typedef {{id: number, rater: string, answer: Answer, because: string, doubted: boolean}} Past
 * @typedef {"STRUCK" | "MORE_IS_BETTER" | "LESS_IS_BETTER"} Rule
 * @typedef {{column?: string, subject?: string, rule: Rule | ""}} Ruling
 */

/**
 * @typedef {object} Status
 * @property {number} answered
 * @property {number} budget
 * @property {boolean} finished
 * @property {number | null} last_answer
 * @property {boolean} name_shared
 * @property {{name: string, answers: number, active: boolean}[]} raters
 * @property {{pairs: number, agreed: number}} agreement
 * @property {number} set_aside
 * @property {string | null} problem
 */

/**
 * @typedef {object} Training
 * @property {number} steps
 * @property {number} steps_per_second
 * @property {number | null} beats_untrained By the learned reward, as a share of pairs of clips.
 * @property {Clip | null} clip What the policy did a moment ago.
 */

/**
 * @typedef {object} Review
 * @property {number} answers How many answers the reward was fitted on; 0 before the first fit.
 * @property {{text: string, share: number, sureness: number, subject: {name: string, rises: number} | null}[]} terms
 *   The lines of the formula.
 * @property {{struck: string[], rules: Record<string, Rule>}} guidance
 * @property {{text: string, severity: "NOTE" | "WARNING"}[]} findings
 * @property {string} [verdict] With the next two, once there is an audit.
 * @property {string} [reason]
 * @property {string} [next_step]
 * @property {number} audited How many answers stand behind the verdict.
 * @property {{name: string, reliance: number, suspect: boolean}[]} features
 * @property {{answers_ago: number, unchanged: number} | null} stability
 * @property {Training} [training] Only while a policy is being taught.
 * @property {{score: number, clip: Clip}[]} best
 * @property {{score: number, clip: Clip}[]} worst
 */

/**
 * Something that shows a clip at any step.
 *
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(position: number, pace: number) => void} show Called for every screen refresh. The
 *   position counts steps, with a fraction; the pace is in steps a second, and 0 while paused.
 * @property {() => boolean} [busy] Whether playback must wait for it.
 * @property {() => void} [dispose]
 */

export {};
