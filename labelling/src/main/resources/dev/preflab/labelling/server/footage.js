// Videos and rendered frames, painted on a canvas so that only a clip's own frames are ever seen.

import { mediaUrl } from "./api.js";
import { make } from "./dom.js";

/** @import {Clip, Frames, Video, View} from "./types.js" */

/** A playing video that is further than this from the clock seeks; a nearer one catches up. */
const MOST_DRIFT_SECONDS = 0.5;

/** Smoothing would blur pictures up to this width. */
const LARGEST_PIXEL_ART = 128;

/** The rates that browsers play at. */
const [SLOWEST, FASTEST] = [0.0625, 16];

/** @param {string} camera */
function screen(camera) {
  const canvas = make("canvas", "");
  return {
    element: make("figure", "", canvas, make("figcaption", "", camera)),
    /**
     * @param {CanvasImageSource} picture
     * @param {number} width
     * @param {number} height
     */
    paint(picture, width, height) {
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      canvas.style.imageRendering = width <= LARGEST_PIXEL_ART ? "pixelated" : "";
      canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
    },
  };
}

/**
 * @param {Video} source
 * @param {Clip} clip
 * @param {(reason: string) => void} fail
 * @returns {View}
 */
export function videoView(source, clip, fail) {
  const { element, paint } = screen(source.camera);
  const video = Object.assign(make("video", ""), {
    muted: true,
    playsInline: true,
    preload: "auto",
  });
  let converted = false;
  /** @param {number} position */
  const timeOf = (position) => (converted ? 0 : source.start_seconds) + position / source.fps;
  const paintFrame = () => paint(video, video.videoWidth, video.videoHeight);
  const unplayable = () => {
    if (converted) {
      fail(
        `This browser cannot play ${source.file_name}, and preflab could not convert it. ` +
          "That needs its extra “vision”. Or convert it yourself:\n" +
          "ffmpeg -i IN -c:v libx264 -pix_fmt yuv420p -g 10 OUT.mp4",
      );
    } else {
      converted = true;
      sought = -1;
      video.src = mediaUrl(source.converted);
    }
  };

  /** The step that the paused video is at or seeking to, or -1 once it has played on. */
  let sought = -1;
  /** @param {number} step */
  const seek = (step) => {
    sought = step;
    // The middle of the step, since rounding could put its start in the frame before.
    video.currentTime = timeOf(step + 0.5);
  };

  video.onerror = unplayable;
  video.onloadedmetadata = () => {
    if (video.videoWidth === 0) {
      unplayable();
    } else if (timeOf(clip.length - 1) >= video.duration) {
      fail(
        `${source.file_name} ends at ${video.duration.toFixed(2)} s, before this clip does. ` +
          "Check the episode’s start_seconds and fps.",
      );
    }
  };
  video.onseeked = () => {
    paintFrame();
    element.dataset.step = String(sought);
  };
  video.src = mediaUrl(source.media);

  const busy = () => video.seeking || video.readyState < video.HAVE_CURRENT_DATA;
  return {
    element,
    busy,
    show(position, pace) {
      const step = Math.floor(position);
      if (video.seeking || video.readyState < video.HAVE_METADATA) return;
      const lag = timeOf(position) - video.currentTime;
      if (
        pace === 0 ||
        step === clip.length - 1 ||
        Math.abs(lag) > MOST_DRIFT_SECONDS + 1 / source.fps
      ) {
        video.pause();
        if (sought !== step) seek(step);
        return;
      }
      sought = -1;
      delete element.dataset.step;
      const rate = pace / source.fps + 4 * lag;
      video.playbackRate = Math.max(SLOWEST, Math.min(rate, FASTEST));
      // A pause that overtakes this call rejects it, and does no harm.
      if (video.paused && !video.ended) video.play().catch(() => {});
      // In a shared file, the frames after the clip belong to another episode.
      if (video.currentTime < timeOf(clip.length - 1)) paintFrame();
    },
    dispose() {
      video.onerror = video.onloadedmetadata = null;
      video.removeAttribute("src");
      video.load();
    },
  };
}

/**
 * @param {Frames} source
 * @param {Clip} clip
 * @param {(reason: string) => void} fail
 * @returns {View}
 */
export function framesView(source, clip, fail) {
  const { element, paint } = screen(source.camera);
  /** @type {HTMLImageElement[]} */
  const images = source.media.map((name) =>
    Object.assign(new Image(), {
      src: mediaUrl(name),
      onerror: () =>
        fail("The pictures of this clip could not be loaded. Reload the page to try again."),
    }),
  );
  let wanted = images[0];
  /** @type {HTMLImageElement | null} */
  let painted = null;
  return {
    element,
    busy: () => !wanted.complete,
    show(position) {
      wanted = images[Math.floor((Math.floor(position) * images.length) / clip.length)];
      if (wanted !== painted && wanted.complete && wanted.naturalWidth > 0) {
        paint(wanted, wanted.naturalWidth, wanted.naturalHeight);
        painted = wanted;
      }
    },
    dispose: () => images.forEach((image) => (image.onerror = null)),
  };
}
