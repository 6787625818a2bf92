"""What every benchmark task shares: the data, the command line, timing and result rows."""

import json
import os
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("COGVIS_DATA", ROOT.parent / "shared" / "data"))

Record = dict[str, Any]
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Row:
    """One measured figure, with its target and the peer's figure from the same run."""

    measure: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    peer: str = ""

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )


def growth(name: str, small_ms: float, large_ms: float) -> Row:
    """Compare the time for ten times the job. The target allows a fifth more, for noise."""
    return Row(
        f"{name}: {small_ms:.0f} ms; at ten times the size, ms", large_ms, at_most=round(12 * small_ms)
    )


def cogvis(*args: object) -> list[Record]:
    """Run the command line with --json, on AVX2 unless the caller has chosen other kernels."""
    env = dict(os.environ)
    if os.uname().machine == "x86_64":
        env.setdefault("COGVIS_KERNELS", "avx2")
    command = [str(ROOT / "build" / "cogvis"), "--json", *map(str, args)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"cogvis {args[0]} failed: {done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def scratch(name: str) -> Path:
    """Return an empty folder under build/bench."""
    folder = ROOT / "build" / "bench" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def timed[T](work: Callable[[], T]) -> tuple[T, float]:
    """Return the result of work and its duration in milliseconds."""
    start = time.perf_counter()
    result = work()
    return result, (time.perf_counter() - start) * 1000


def peak_resident_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def median_ms(records: Iterable[Record]) -> float:
    return float(statistics.median(record["ms"] for record in records))


def iou(a: Box, b: Box) -> float:
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    both = max(width, 0) * max(height, 0)
    return both / (a[2] * a[3] + b[2] * b[3] - both) if both else 0.0
