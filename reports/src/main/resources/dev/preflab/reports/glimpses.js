// The report's block of frames, each beside itself tinted where the reward looks.

/** @typedef {{caption: string, picture: string, looks: number[]}} Glimpse */

renderers.glimpses = (/** @type {Glimpse[]} */ glimpses) =>
  element(
    "div",
    "row",
    ...glimpses.map(({ caption, picture, looks }) => {
      const image = () =>
        Object.assign(new Image(), { src: `data:image/jpeg;base64,${picture}`, alt: caption });
      const cells = looks.map((share) => {
        const cell = element("span", "");
        cell.style.background = `rgb(220 0 120 / ${0.65 * share})`;
        return cell;
      });
      const grid = element("div", "looks", ...cells);
      grid.style.gridTemplateColumns = `repeat(${Math.sqrt(looks.length)}, 1fr)`;
      return element(
        "figure",
        "glimpse",
        element("div", "", image()),
        element("div", "", image(), grid),
        element("figcaption", "", caption),
      );
    }),
  );
