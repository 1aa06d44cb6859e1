// The report's block that tints a picture where the reward depends on it.

/** @typedef {{top: number, bottom: number, left: number, right: number, reliance: number}} Region */

renderers.regions = (/** @type {{picture: string, regions: Region[]}} */ { picture, regions }) => {
  const side = 384;
  const canvas = Object.assign(document.createElement("canvas"), {
    role: "img",
    ariaLabel: "A picture, tinted where the reward depends on it",
  });
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
  image.onload = () => {
    const zoom = side / Math.max(image.width, image.height);
    Object.assign(canvas, { width: image.width * zoom, height: image.height * zoom });
    const pen = canvas.getContext("2d");
    if (!pen) return;
    Object.assign(pen, {
      imageSmoothingEnabled: false,
      textAlign: "center",
      font: "14px sans-serif",
    });
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    for (const { top, bottom, left, right, reliance } of regions) {
      if (reliance < 0.01) continue;
      pen.fillStyle = `rgb(220 0 120 / ${0.15 + 0.6 * Math.sqrt(reliance)})`;
      pen.fillRect(left * zoom, top * zoom, (right - left) * zoom, (bottom - top) * zoom);
      pen.fillStyle = "white";
      const share = `${Math.round(100 * reliance)}%`;
      pen.fillText(share, ((left + right) * zoom) / 2, ((top + bottom) * zoom) / 2 + 5);
    }
  };
  return element("div", "row", canvas);
};
