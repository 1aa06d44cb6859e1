"""Reads and converts video files, with PyAV."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import av
import numpy as np

from .channel import RefusalError

# Playlists are left out, since one could make FFmpeg open any other file or address.
FORMATS = "mov,matroska,avi,ogg,mpegts,mpeg,flv,asf,gif"
# Over a longer gap, seeking is quicker than decoding.
MOST_DECODED_SECONDS = 3
# So far past its end, a video's last frame stands in.
GRACE_SECONDS = 1


@contextmanager
def opened(path: str) -> Iterator[Any]:
    """Gives a file's first video stream."""
    try:
        with (
            open(path, "rb") as file,
            av.open(file, "r", options={"format_whitelist": FORMATS}) as box,
        ):
            if not box.streams.video:
                raise RefusalError(f"{path}: it holds no video")
            box.streams.video[0].thread_count = 1
            yield box.streams.video[0]
    except (av.FFmpegError, OSError) as error:
        raise RefusalError(f"{path}: it cannot be read as a video: {error.strerror}") from None


def rate_of(stream: Any) -> float:
    return float(stream.average_rate or stream.guessed_rate or 25)


def length_of(path: str) -> dict[str, float]:
    """Counts the packets, since many files state no duration, or that of their sound."""
    with opened(path) as stream:
        times = [
            p.pts if p.pts is not None else p.dts for p in stream.container.demux(stream) if p.size
        ]
        if not times:
            raise RefusalError(f"{path}: it holds no frames")
        seconds = float((max(times) - min(times)) * stream.time_base) + 1 / rate_of(stream)
        return {"seconds": seconds, "fps": rate_of(stream)}


def at(path: str, times: Sequence[float]) -> Iterator[Any]:
    """Gives the frame that is on show at each of some rising times."""
    with opened(path) as stream:
        origin = float((stream.start_time or 0) * stream.time_base)
        # Times are rounded in files, so a frame counts from just before its own.
        slack = 0.25 / rate_of(stream)
        shown = coming = None
        for time in times:
            wanted = origin + time + slack
            if shown is None or wanted - shown.time > MOST_DECODED_SECONDS:
                stream.container.seek(int(wanted / stream.time_base), stream=stream)
                decoded = stream.container.decode(stream)
                shown, coming = next(decoded, None), next(decoded, None)
            while coming is not None and coming.time <= wanted:
                shown, coming = coming, next(decoded, None)
            if shown is None or (coming is None and wanted - shown.time > GRACE_SECONDS):
                raise RefusalError(f"{path}: it ends before {time:.1f} s, which an episode reaches")
            yield shown


def upright(frame: Any, width: int, height: int) -> Any:
    """Returns a frame's pixels at this size. Phones store theirs on their side."""
    turns = round(frame.rotation / 90)
    size = (height, width) if turns % 2 else (width, height)
    pixels = frame.reformat(*size, "rgb24", interpolation="AREA").to_ndarray()
    return np.ascontiguousarray(np.rot90(pixels, turns))


def squares(path: str, times: Sequence[float], side: int) -> Any:
    return np.stack([upright(frame, side, side) for frame in at(path, times)])


def shrunk(frame: Any, most_height: int) -> Any:
    """Returns a frame of the same proportions, with the even sides that encoders need."""
    width, height = (frame.width, frame.height)[:: -1 if round(frame.rotation / 90) % 2 else 1]
    scale = min(1, most_height / height)
    pixels = upright(frame, *(2 * max(1, round(side * scale / 2)) for side in (width, height)))
    return av.VideoFrame.from_ndarray(pixels, "rgb24")


def jpeg(frame: Any) -> bytes:
    coder: Any = av.CodecContext.create("mjpeg", "w")
    coder.width, coder.height, coder.pix_fmt = frame.width, frame.height, "yuvj420p"
    coder.time_base, coder.options = Fraction(1), {"qmax": "4"}
    return b"".join(map(bytes, coder.encode(frame) + coder.encode()))


def convert(path: str, start: float, fps: float, steps: int, height: int, out: str) -> None:
    """Writes a frame for each step as VP8, which every browser plays."""
    with av.open(out, "w", "webm") as box:
        options = {"deadline": "realtime", "cpu-used": "8", "crf": "10", "g": "10"}
        stream: Any = box.add_stream("libvpx", Fraction(fps).limit_denominator(1001), options)
        # Its threads wait for each other by spinning, which can stall a busy machine.
        stream.thread_count = 1
        for step, frame in enumerate(at(path, [start + i / fps for i in range(steps)])):
            small = shrunk(frame, height)
            if step == 0:
                stream.width, stream.height = small.width, small.height
                stream.bit_rate = int(0.15 * small.width * small.height * fps)
            box.mux(stream.encode(small))
        box.mux(stream.encode())
