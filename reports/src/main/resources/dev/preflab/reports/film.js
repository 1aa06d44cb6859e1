// The report's block that plays pictures of a policy at work.

renderers.film = (
  /** @type {{type: string, frames: string[], seconds: number}} */ { type, frames, seconds },
) => {
  const picture = Object.assign(new Image(), { alt: "The policy at work" });
  const slider = Object.assign(document.createElement("input"), {
    type: "range",
    max: frames.length - 1,
    value: 0,
    ariaLabel: "Frame",
  });
  const show = () => {
    picture.src = `data:image/${type};base64,${frames[slider.valueAsNumber]}`;
  };
  const timer = setInterval(
    () => {
      slider.valueAsNumber = (slider.valueAsNumber + 1) % frames.length;
      show();
    },
    (1000 * seconds) / frames.length,
  );
  slider.oninput = () => {
    clearInterval(timer);
    show();
  };
  picture.style.width = "100%";
  if (type === "png") picture.style.imageRendering = "pixelated";
  show();
  return element("div", "row", element("figure", "player", picture, slider));
};
