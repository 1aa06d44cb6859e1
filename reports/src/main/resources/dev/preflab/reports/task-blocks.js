// The report's blocks that show a built-in task: reward maps, an episode, and preference chains.

/** @typedef {{title: string, observation: number[], true_rewards: number[], learned_rewards: number[]}} RewardMap */

/**
 * Returns colours from blue (least) through white (the median) to orange (most), on one scale for all maps.
 * @param {number[][]} maps
 */
function heatColours(maps) {
  const sorted = maps.flat().sort((a, b) => a - b);
  const middle = sorted[sorted.length >> 1];
  const reach = Math.max(middle - sorted[0], sorted[sorted.length - 1] - middle, 1e-9);
  return maps.map((values) =>
    values.map(
      (value) =>
        `color-mix(in oklab, ${value > middle ? "#f06a00" : "#2f5fd0"} ${(100 * Math.abs(value - middle)) / reach}%, white)`,
    ),
  );
}

/** @param {number} pixels */
function squareCanvas(pixels) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = pixels;
  return canvas;
}

renderers.maps = (/** @type {{names: string[], maps: RewardMap[]}} */ { names, maps }) => {
  const scene = sceneFor(names);
  const grid = element(
    "div",
    "maps",
    element("span", ""),
    ...maps.map((map) => element("small", "", map.title)),
  );
  grid.style.gridTemplateColumns = `60px repeat(${maps.length}, minmax(90px, 220px))`;
  const rows = {
    True: maps.map((map) => map.true_rewards),
    Learned: maps.map((map) => map.learned_rewards),
  };
  for (const [name, values] of Object.entries(rows)) {
    grid.append(element("strong", "", name));
    heatColours(values).forEach((floor, index) => {
      const canvas = squareCanvas(440);
      scene?.(canvas, maps[index].observation, { floor });
      canvas.title = `${name} reward from ${Math.min(...values[index]).toFixed(2)} to ${Math.max(...values[index]).toFixed(2)}`;
      grid.append(element("figure", "", canvas));
    });
  }
  return element("div", "scroll", grid);
};

renderers.episodes = (
  /** @type {{names: string[], episodes: {true_return: number, observations: number[][]}[]}} */ {
    names,
    episodes,
  },
) => {
  const scene = sceneFor(names);
  if (!scene) return element("p", "", "This task cannot be drawn.");
  const players = episodes.map(({ true_return, observations }) => {
    const canvas = squareCanvas(560);
    const caption = element("figcaption", "");
    const slider = Object.assign(document.createElement("input"), {
      type: "range",
      max: observations.length - 1,
      value: 0,
      ariaLabel: "Step",
    });
    const show = () => {
      scene(canvas, observations[slider.valueAsNumber]);
      caption.textContent = `Step ${slider.value} of an episode with true return ${+true_return.toFixed(1)}`;
    };
    const timer = setInterval(
      () => {
        slider.valueAsNumber = (slider.valueAsNumber + 1) % observations.length;
        show();
      },
      observations.length > 60 ? 40 : 180,
    );
    slider.oninput = () => {
      clearInterval(timer);
      show();
    };
    show();
    return element("figure", "player", canvas, slider, caption);
  });
  return element("div", "row", ...players);
};

renderers.chain = (/** @type {number[][]} */ buckets) =>
  element(
    "div",
    "chain",
    ...buckets.map((bucket) =>
      element(
        "div",
        "bucket",
        ...bucket.map((value) => element("span", "", String(+value.toFixed(1)))),
      ),
    ),
  );
