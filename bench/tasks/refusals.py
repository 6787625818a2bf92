"""How soon, and in how much memory, the command line refuses an input past each stated limit."""

import itertools
import json
import shutil
import sqlite3
import statistics
import struct
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import cv2
import numpy as np

from bench.harness import ROOT, Row, cogvis, peak_resident_mb, scratch

LONGEST_S, LARGEST_MB, PATIENCE_S = 2, 250, 30


def sparse(file: Path, start: bytes, size: int) -> Path:
    with file.open("wb") as out:
        out.write(start)
        out.truncate(size)
    return file


def black_png(file: Path, side: int) -> Path:
    """A whole and valid picture, which takes a thousandth of its size on the disk."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes(side * (side // 8 + 1))))
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b""))
    return file


def tampered(export: Path, name: str, script: str) -> Path:
    file = export.with_name(name)
    shutil.copy(export, file)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)
    return file


def jobs(folder: Path) -> Iterator[tuple[str, list[object]]]:
    picture, memory, export = folder / "a.png", ["--memory", folder / "memory"], folder / "export.db"
    cv2.imwrite(str(picture), np.random.default_rng(1).integers(0, 256, (96, 96, 3), dtype=np.uint8))
    cogvis("teach", *memory, "a", picture)
    cogvis("memory", "export", export, *memory)

    yield "an image of 1,600 megapixels", ["detect", *memory, black_png(folder / "wide.png", 40_000)]
    yield "an image file of 4 GB", ["detect", *memory, sparse(folder / "big.png", b"\x89PNG", 4 << 30)]
    yield "a label of 100,000 characters", ["teach", *memory, "a" * 100_000, picture]
    for name, rows in {
        "20,000 objects": (f"a.png,{i}\n" for i in range(20_000)),
        "20,000 views of one object": ["a.png,a\n" * 20_000],
        "5 million rows": (f"a.png,{i}\n" * 5000 for i in range(1000)),
        "400 MB": (f"{'a' * 4000}.png,{i}\n" * 100 for i in range(1000)),
    }.items():
        with (folder / "views.csv").open("w") as views:
            views.writelines(itertools.chain(["file,label\n"], rows))
        yield f"a list of {name}", ["teach", *memory, "--list", views.name]

    numbers = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 500000)"
    view = "'taught', 0, 0, 9, 9, 9, 0, 0 FROM n"
    for name, script in {
        "500,000 objects": f"{numbers} INSERT INTO objects SELECT i, i, i FROM n;"
        f"{numbers} INSERT INTO views SELECT i, i, {view}",
        "500,000 views": f"{numbers} INSERT INTO views SELECT i, 1, {view}",
        "a picture of 400 MB": "UPDATE pictures SET jpeg = zeroblob(400e6)",
    }.items():
        yield f"an import of {name}", ["memory", "import", tampered(export, "import.db", script), *memory]

    pair = ["--left", picture, "--right", picture, "--calibration"]
    huge = sparse(folder / "huge.yaml", b"a: 1\n", 4 << 30)
    yield "a calibration of 4 GB", ["doctor", *pair, huge]
    yield "a parameter file of 4 GB", ["demo", "--params", huge]
    for node, key in (("simulator", "scene"), ("dialogue", "phrases")):
        file = folder / "params.yaml"
        file.write_text(json.dumps({node: {"ros__parameters": {key: str(huge)}}}))
        yield f"a file of 4 GB as {key}", ["demo", "--serve=127.0.0.1:0", "--params", file]
    (folder / "bag").mkdir()
    sparse(folder / "bag" / "metadata.yaml", b"a: 1\n", 4 << 30)
    yield "a bag's metadata of 4 GB", ["detect", *memory, folder / "bag"]


def refusal(args: list[object]) -> tuple[float, float, str]:
    """Return the seconds, the peak of resident megabytes and the message."""
    command, start, peak_mb = [ROOT / "build" / "cogvis", *args], time.monotonic(), 0.0
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        # The kernel's own count would start from this program's memory.
        while process.poll() is None:
            with suppress(OSError, IndexError):
                peak_mb = peak_resident_mb(process.pid)
            if time.monotonic() - start > PATIENCE_S or peak_mb > 10 * LARGEST_MB:
                process.kill()
            time.sleep(0.001)
        return time.monotonic() - start, peak_mb, process.communicate()[1]


def run() -> list[Row]:
    folder, rows, peaks_mb, explained = scratch("refusals"), [], [], []
    for name, args in jobs(folder):
        seconds, peak_mb, message = refusal(args)
        print(f"{name}: {peak_mb:.0f} MB: {message.strip()[:200]}", file=sys.stderr)
        rows.append(Row(f"{name}, s", seconds, at_most=LONGEST_S))
        peaks_mb.append(peak_mb)
        explained.append("limit" in message)
    shutil.rmtree(folder)
    return [
        *rows,
        Row("the largest resident memory, MB", max(peaks_mb), at_most=LARGEST_MB),
        Row("refusals that name the limit, %", 100 * statistics.mean(explained), at_least=100),
    ]
