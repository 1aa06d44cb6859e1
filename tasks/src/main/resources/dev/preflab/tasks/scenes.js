// Draws the built-in tasks, which it recognises by the names of their observation columns.

/**
 * Draws one observation to fill a square canvas.
 * @typedef {(canvas: HTMLCanvasElement, observation: ArrayLike<number>, options?: SceneOptions) => void} Scene
 */

/**
 * @typedef {object} SceneOptions
 * @property {string[]} [floor] a colour for each floor cell of a grid, row by row; things are then outlined and the agent is left out
 */

/** @typedef {(name: string) => number} Column */

const MINIGRID_COLOURS = ["#e5484d", "#30a46c", "#3e7bfa", "#8e4ec6", "#f5c518", "#8b8d98"];
const MINIGRID_KINDS = { door: 4, key: 5, ball: 6, box: 7, goal: 8, lava: 9 };

/**
 * Returns the scene for these columns, or null if they belong to no built-in task.
 * @param {string[]} names
 * @returns {Scene | null}
 */
// eslint-disable-next-line no-unused-vars -- the pages that include this script call it
function sceneFor(names) {
  /** @param {string[]} wanted */
  const has = (...wanted) => wanted.every((name) => names.includes(name));
  const painter = has("x", "y", "direction", "goal_type", "goal_x", "goal_y", "goal_colour")
    ? paintGrid
    : has("cos_angle", "sin_angle", "angular_velocity")
      ? paintPendulum
      : has("cart_position", "pole_angle")
        ? paintCartPole
        : null;
  if (!painter) return null;
  return (canvas, observation, options = {}) => {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.save();
    // Every scene is 8 units across, which is one for each cell of a grid.
    pen.scale(canvas.width / 8, canvas.height / 8);
    pen.lineCap = "round";
    pen.fillStyle = "#f4f4f6";
    pen.fillRect(0, 0, 8, 8);
    painter(pen, (name) => observation[names.indexOf(name)], names, options);
    pen.restore();
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Column} column
 * @param {string[]} names
 * @param {SceneOptions} options
 */
function paintGrid(pen, column, names, { floor }) {
  pen.fillStyle = "#43464f";
  pen.fillRect(0, 0, 8, 8);
  for (let cell = 0; cell < 36; cell++) {
    pen.fillStyle = floor ? floor[cell] : "#f4f4f6";
    pen.fillRect(1.02 + (cell % 6), 1.02 + Math.floor(cell / 6), 0.96, 0.96);
  }
  for (const name of names.filter((each) => each.endsWith("_x"))) {
    const thing = name.slice(0, -2);
    const [x, y] = [column(name), column(`${thing}_y`)];
    if (x >= 0)
      paintThing(pen, column(`${thing}_type`), column(`${thing}_colour`), x, y, Boolean(floor));
    if (thing === "goal" && column("goal_type") === MINIGRID_KINDS.door) {
      pen.fillStyle = "#fff";
      pen.font = "0.7px sans-serif";
      pen.textAlign = "center";
      pen.fillText("★", x + 0.5, y + 0.75);
    }
  }
  if (floor) return;
  if (column("carried_type") > 0)
    paintThing(pen, column("carried_type"), column("carried_colour"), 0, 0, false);
  if (names.includes("water")) paintWater(pen, column("water"));
  pen.translate(column("x") + 0.5, column("y") + 0.5);
  pen.rotate((column("direction") * Math.PI) / 2);
  pen.fillStyle = "#1c2024";
  pen.fill(new Path2D("M.36 0 L-.3 .3 L-.16 0 L-.3 -.3 Z"));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} kind
 * @param {number} colour
 * @param {number} x
 * @param {number} y
 * @param {boolean} outlined
 */
function paintThing(pen, kind, colour, x, y, outlined) {
  pen.save();
  pen.translate(x, y);
  pen.fillStyle = pen.strokeStyle = MINIGRID_COLOURS[colour];
  pen.lineWidth = 0.1;
  /** @param {number} left */
  const tile = (left) =>
    outlined
      ? pen.strokeRect(left + 0.1, 0.1, 0.8, 0.8)
      : pen.fillRect(left + 0.02, 0.02, 0.96, 0.96);
  if (kind === MINIGRID_KINDS.goal) tile(0);
  if (kind === MINIGRID_KINDS.lava)
    [1, 2, 3, 4, 5, 6].filter((at) => at !== x).forEach((at) => tile(at - x));
  if (kind === MINIGRID_KINDS.door) pen.fillRect(0.1, 0.1, 0.8, 0.8);
  if (kind === MINIGRID_KINDS.box)
    pen.stroke(new Path2D("M.22 .22 H.78 V.78 H.22 Z M.22 .42 H.78"));
  if (kind === MINIGRID_KINDS.ball)
    pen.fill(new Path2D("M.2 .5 a.3 .3 0 1 0 .6 0 a.3 .3 0 1 0 -.6 0"));
  if (kind === MINIGRID_KINDS.key)
    pen.stroke(
      new Path2D(
        "M.36 .3 a.14 .14 0 1 0 .28 0 a.14 .14 0 1 0 -.28 0 M.5 .45 V.85 H.68 M.5 .68 H.64",
      ),
    );
  pen.restore();
}

/**
 * Draws the ripple level as a wave in the lower wall.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} level
 */
function paintWater(pen, level) {
  pen.strokeStyle = "#7cc4fa";
  pen.lineWidth = 0.08;
  pen.beginPath();
  for (let x = 1; x <= 7; x += 0.05) pen.lineTo(x, 7.5 + 0.13 * level * Math.sin(x * 7));
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Column} column
 */
function paintPendulum(pen, column) {
  paintRod(pen, 4, 4, -3 * column("sin_angle"), -3 * column("cos_angle"));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Column} column
 */
function paintCartPole(pen, column) {
  const x = 4 + (column("cart_position") * 3.4) / 2.4;
  pen.fillStyle = "#43464f";
  pen.fillRect(0, 5.98, 8, 0.04);
  pen.fillRect(x - 0.6, 5.7, 1.2, 0.6);
  paintRod(pen, x, 5.8, 3 * Math.sin(column("pole_angle")), -3 * Math.cos(column("pole_angle")));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} dx
 * @param {number} dy
 */
function paintRod(pen, x, y, dx, dy) {
  pen.strokeStyle = "#e5484d";
  pen.lineWidth = 0.3;
  pen.stroke(new Path2D(`M${x} ${y} l${dx} ${dy}`));
  pen.fillStyle = "#1c2024";
  pen.beginPath();
  pen.arc(x, y, 0.1, 0, 2 * Math.PI);
  pen.fill();
}
