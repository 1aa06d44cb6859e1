"""Writes the same columns in each of Parquet's layouts, with their values as JSON."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 700


def main(folder: Path) -> None:
    random = np.random.default_rng(0)

    def numbers(width: int, kind: str, missing: float = 0) -> Any:
        values = (100 * random.standard_normal(ROWS * width)).astype(kind)
        flat = pa.array(values, mask=random.random(len(values)) < missing)
        return flat if width == 1 else pa.FixedSizeListArray.from_arrays(flat, width)

    floats = {
        "wide": numbers(37, "f4"),
        "narrow": numbers(3, "f8"),
        "gaps": numbers(5, "f4", missing=0.1),
        "absent": numbers(1, "f4", missing=1),
    }
    whole = {"small": numbers(2, "i4", missing=0.1), "index": pa.array(2**40 + np.arange(ROWS))}
    others = {"flag": pa.array(random.random(ROWS) < 0.3), "same": pa.array(np.ones(ROWS, "f4"))}
    columns = floats | whole | others
    (folder / "values.json").write_text(json.dumps({k: v.to_pylist() for k, v in columns.items()}))
    ragged = [[0.0] * (9 + (row == 300) - (row == 301)) for row in range(ROWS)]
    table = pa.table(columns | {"ragged": ragged})

    def leaves(group: dict[str, Any], encoding: str) -> dict[str, str]:
        nested = {name for name, values in group.items() if values.type.num_fields}
        return {name + ".list.element" * (name in nested): encoding for name in group}

    encodings = leaves(floats, "BYTE_STREAM_SPLIT") | leaves(whole, "DELTA_BINARY_PACKED")
    layouts: dict[str, dict[str, Any]] = {
        "dictionary": {},
        "overflowing": {"dictionary_pagesize_limit": 512, "compression": "zstd"},
        "plain": {"use_dictionary": False, "compression": "none"},
        "encoded": {"use_dictionary": False, "column_encoding": encodings, "compression": "gzip"},
    }
    sizes = {"row_group_size": 333, "data_page_size": 1000, "write_batch_size": 50}
    for name, options in layouts.items():
        for version in ("1.0", "2.0"):
            path = folder / f"{name}-{version}.parquet"
            pq.write_table(table, path, data_page_version=version, **sizes, **options)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
