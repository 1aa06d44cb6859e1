"""Copies a LeRobot dataset, of version 2 or 3, with learned rewards and some of its episodes.

Videos are copied as they are. Where episodes share one, only the times that point into it count.
"""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

FEATURE, SCORE, SIGNAL = "learned_reward", "preflab", "progress_sparse"
CHANGED = ("episode_index", "index", FEATURE)
Row = dict[str, Any]


def stats_of(values: Any, names: Any) -> Row:
    plain: Row = {"min": np.min, "max": np.max, "mean": np.mean, "std": np.std, "count": len}
    return {
        name: [
            np.array(plain[name](values)).item()
            if name in plain
            else float(np.percentile(values, int(name[1:])))
        ]
        for name in names
    }


def pooled(episodes: list[Row]) -> Row:
    """Pools one feature's statistics, as LeRobot does: quantiles by their mean."""
    each = {name: np.array([own[name] for own in episodes]) for name in episodes[0]}
    counts = each.pop("count")[:, 0]
    means = {name: np.average(values, 0, counts) for name, values in each.items()}
    variance = np.average(each["std"] ** 2 + (each["mean"] - means["mean"]) ** 2, 0, counts)
    exact = {"min": each["min"].min(0), "max": each["max"].max(0), "std": np.sqrt(variance)}
    return {
        name: values.tolist()
        for name, values in (means | exact | {"count": counts.sum(keepdims=True)}).items()
    }


def with_column(table: Any, name: str, values: Any) -> Any:
    if name not in table.column_names:
        return table.append_column(name, pa.array(values))
    field = table.schema.field(name)
    return table.set_column(table.column_names.index(name), field, pa.array(values, field.type))


def lines(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]


class Copy:
    def __init__(self, source: Path, out: Path, signals: dict[int, Any]) -> None:
        """Takes the reward and the progress of each step of the episodes to keep, by number."""
        self.source, self.out, self.signals = source, out, signals
        self.info = json.loads((source / "meta/info.json").read_text("utf-8"))
        self.numbers = {old: new for new, old in enumerate(signals)}
        self.starts = np.cumsum([0, *map(len, signals.values())])
        self.cameras = [
            key for key, own in self.info["features"].items() if own["dtype"] == "video"
        ]
        self.stats: list[Row] = []

    def target(self, name: Any) -> Path:
        file = self.out / str(name)
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def copy(self, name: Any, new_name: Any = None) -> None:
        if (self.source / name).is_file() and not (self.out / (new_name or name)).exists():
            shutil.copyfile(self.source / name, self.target(new_name or name))

    def columns(self, old: int) -> Row:
        new, rewards = self.numbers[old], self.signals[old][:, 0]
        places = np.arange(len(rewards))
        return dict(
            zip(CHANGED, (0 * places + new, self.starts[new] + places, rewards), strict=True)
        )

    def write_steps(self, table: Any, episodes: Any, name: Any) -> None:
        """Writes a row group for each episode, in the order of its frames."""
        table = table.replace_schema_metadata(None)
        parts = []
        for old, rows in episodes:
            part = table.take(rows)
            part = part.sort_by("frame_index") if "frame_index" in part.column_names else part
            for column, values in self.columns(old).items():
                part = with_column(part, column, values)
            parts.append(part)
        if parts:
            with pq.ParquetWriter(self.target(name), parts[0].schema) as writer:
                for part in parts:
                    writer.write_table(part)

    def restated(self, old: int, stats: Row) -> Row:
        names = next(iter(stats.values()))
        self.stats.append(
            stats | {key: stats_of(own, names) for key, own in self.columns(old).items()}
        )
        return self.stats[-1]

    def shared_files(self) -> None:
        """Version 3."""
        for file in sorted(self.source.glob("data/*/[!.]*.parquet")):
            table = pq.read_table(file)
            numbers = table["episode_index"].to_numpy()
            kept = [old for old in np.unique(numbers) if old in self.numbers]
            self.write_steps(
                table,
                [(old, np.flatnonzero(numbers == old)) for old in kept],
                file.relative_to(self.source),
            )
        files = sorted(self.source.glob("meta/episodes/*/[!.]*.parquet"))
        listed = {
            row["episode_index"]: row for file in files for row in pq.read_table(file).to_pylist()
        }
        rows = [self.listed(old, listed[old]) for old in self.numbers]
        pq.write_table(
            pa.Table.from_pylist(rows), self.target("meta/episodes/chunk-000/file-000.parquet")
        )

    def listed(self, old: int, row: Row) -> Row:
        for camera in self.cameras:
            place = {
                key: row.get(f"videos/{camera}/{key}", 0) for key in ("chunk_index", "file_index")
            }
            self.copy(self.info["video_path"].format(video_key=camera, **place))
        stats: Row = {}
        for key in filter(lambda key: key.startswith("stats/"), row):
            feature, name = key.removeprefix("stats/").rsplit("/", 1)
            stats.setdefault(feature, {})[name] = row[key]
        for feature, own in self.restated(old, stats).items() if stats else ():
            row |= {f"stats/{feature}/{name}": value for name, value in own.items()}
        new = self.numbers[old]
        return row | {
            "episode_index": new,
            "dataset_from_index": self.starts[new],
            "dataset_to_index": self.starts[new + 1],
            "meta/episodes/chunk_index": 0,
            "meta/episodes/file_index": 0,
        }

    def own_files(self) -> None:
        """Version 2."""
        size = self.info.get("chunks_size", 1000)

        def names(pattern: str, old: int, camera: str = "") -> Iterator[str]:
            for number in (old, self.numbers[old]):
                yield self.info[pattern].format(
                    episode_chunk=number // size, episode_index=number, video_key=camera
                )

        for old in self.numbers:
            name, new_name = names("data_path", old)
            table = pq.read_table(self.source / name)
            self.write_steps(table, [(old, np.arange(len(table)))], new_name)
            for camera in self.cameras:
                self.copy(*names("video_path", old, camera))
        for file in self.source.glob("meta/episodes*.jsonl"):
            with self.target(file.relative_to(self.source)).open("w") as out:
                for row in sorted(lines(file), key=lambda row: int(row["episode_index"])):
                    if (old := row["episode_index"]) in self.numbers:
                        stats = (
                            {"stats": self.restated(old, row["stats"])} if "stats" in row else {}
                        )
                        print(
                            json.dumps(row | stats | {"episode_index": self.numbers[old]}), file=out
                        )
        count = len(self.numbers)
        self.info |= {"total_videos": count * len(self.cameras), "total_chunks": -(-count // size)}

    def write_progress(self, repo_id: str, totals: Row) -> None:
        """Writes it where training looks: in `scores` since 0.7, and at the top before."""
        lengths = np.diff(self.starts)
        index = np.arange(self.starts[-1])
        table = pa.table(
            {
                "index": index,
                "episode_index": np.repeat(np.arange(len(lengths)), lengths),
                "frame_index": index - np.repeat(self.starts[:-1], lengths),
                SIGNAL: np.concatenate([own[:, 1] for own in self.signals.values()]),
            }
        )
        pq.write_table(table, self.target("sarm_progress.parquet"))
        signal = {
            "description": "Progress by preflab's reward.",
            "greater_is_better": True,
            "bounds": [0, 1],
        }
        marks = {
            "format": "lerobot.scores",
            "schema_version": "1",
            "dataset": json.dumps({"repo_id": repo_id} | totals),
            "info": json.dumps({"signals": {SIGNAL: signal}}),
        }
        schema = table.schema.with_metadata(
            {f"lerobot.scores.{key}": own for key, own in marks.items()}
        )
        with pq.ParquetWriter(self.target(f"scores/{SCORE}.parquet"), schema) as writer:
            for start, length in zip(self.starts, lengths, strict=False):
                writer.write_table(table.slice(start, length))

    def write(self, repo_id: str) -> None:
        self.shared_files() if self.info["codebase_version"].lstrip("v").startswith(
            "3"
        ) else self.own_files()
        totals = {"total_episodes": len(self.numbers), "total_frames": int(self.starts[-1])}
        self.write_progress(repo_id, totals)
        olds = np.array(list(self.numbers))
        for split, span in self.info.get("splits", {}).items():
            self.info["splits"][split] = ":".join(
                str(olds.searchsorted(int(end))) for end in span.split(":")
            )
        self.info["features"][FEATURE] = {"dtype": "float32", "shape": [1], "names": None}
        self.target("meta/info.json").write_text(json.dumps(self.info | totals, indent=4))
        if self.stats and (self.source / "meta/stats.json").exists():
            stats = {key: pooled([own[key] for own in self.stats]) for key in self.stats[0]}
            self.target("meta/stats.json").write_text(json.dumps(stats, indent=4))
        for file in (
            *self.source.glob("meta/*"),
            *self.source.glob("README*"),
            *self.source.glob("LICENSE*"),
        ):
            self.copy(file.relative_to(self.source))


class Service:
    def write(
        self,
        data: bytes,
        source: str,
        out: str,
        repo_id: str,
        episodes: list[int],
        lengths: list[int],
    ) -> tuple[Row, bytes]:
        signals = np.split(np.frombuffer(data, "<f4").reshape(-1, 2), np.cumsum(lengths)[:-1])
        Copy(Path(source), Path(out), dict(zip(episodes, signals, strict=True))).write(repo_id)
        return {}, b""

    def close(self) -> None:
        pass
