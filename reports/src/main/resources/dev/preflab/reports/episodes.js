// The report's list of ranked episodes, each of which opens to be played.

/** @typedef {{name: string, heights: number[]}} Trace Its heights run from 0 to 100. */
/** @typedef {{cells: string[], dropped: boolean, videos: string[], frames: string[], traces: Trace[]}} Ranked */

const SECONDS_WITHOUT_VIDEO = 6;

/** @param {Trace} trace */
function renderTrace({ name, heights }) {
  const space = "http://www.w3.org/2000/svg";
  const [plot, line] = ["svg", "polyline"].map((tag) => document.createElementNS(space, tag));
  plot.setAttribute("viewBox", `0 -5 ${Math.max(1, heights.length - 1)} 110`);
  plot.setAttribute("preserveAspectRatio", "none");
  line.setAttribute("points", heights.map((height, step) => `${step},${100 - height}`).join(" "));
  plot.append(line);
  return element("div", "trace", element("small", "", name), plot);
}

/** @param {Ranked} episode */
function renderPlayer({ videos, frames, traces }) {
  const screens = videos.map((src) =>
    Object.assign(document.createElement("video"), {
      src,
      autoplay: true,
      controls: true,
      loop: true,
      muted: true,
    }),
  );
  const picture = Object.assign(new Image(), { alt: "The episode" });
  const cursor = element("div", "cursor");
  const player = element(
    "div",
    "row",
    ...screens,
    ...(frames.length ? [picture] : []),
    element("div", "traces", ...traces.map(renderTrace), cursor),
  );
  const start = performance.now();
  const follow = () => {
    const share = screens.length
      ? screens[0].currentTime / screens[0].duration
      : ((performance.now() - start) / 1000 / SECONDS_WITHOUT_VIDEO) % 1;
    cursor.style.left = `${100 * share}%`;
    if (frames.length)
      picture.src = `data:image/png;base64,${frames[Math.floor(share * frames.length)]}`;
    if (player.isConnected) requestAnimationFrame(follow);
  };
  requestAnimationFrame(follow);
  return player;
}

renderers.episodes = (/** @type {{header: string[], rows: Ranked[]}} */ { header, rows }) => {
  const spans = (/** @type {string[]} */ cells) => cells.map((cell) => element("span", "", cell));
  const entries = rows.map((episode, place) => {
    const summary = element("summary", episode.dropped ? "dropped" : "", ...spans(episode.cells));
    const entry = Object.assign(document.createElement("details"), { open: place === 0 });
    entry.append(summary);
    entry.ontoggle = () =>
      entry.open ? entry.append(renderPlayer(episode)) : summary.nextSibling?.remove();
    return entry;
  });
  return element("div", "episodes", element("header", "", ...spans(header)), ...entries);
};
