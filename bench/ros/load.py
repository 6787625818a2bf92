"""Rates, latency, processor time and memory, with real stereo video at 30 Hz and every node at work."""

import bisect
import shutil
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from cogvis.msg import Focus
from cogvis.srv import Teach
from std_msgs.msg import Float64MultiArray
from vision_msgs.msg import Detection2DArray

from bench.harness import Row, peak_resident_mb
from bench.ros.probe import (
    VISITOR,
    as_hd,
    cores_used,
    published,
    report,
    robot,
    with_visitor,
)
from tests.ros.camera import Camera, Neck, Shot, clip
from tests.ros.jobs import User, named
from tests.ros.rig import Rig, stamp_s

RATE_HZ = 30
PATIENCE_S = 4
# The video cannot follow the neck, so the neck only creeps.
CREEPING = {"move_head": True, "max_speed": 0.02}


class Loop:
    """All the nodes, warmed up on a camera."""

    def __init__(self, rig: Rig, memory: Path, composed: bool, shots: list[Shot], **parameters: Any) -> None:
        shutil.copytree(memory, rig.folder / "memory")
        self.rig, self.processes = rig, list(rig.start_all(composed, **CREEPING, **parameters).values())
        self.detections = published(rig, Detection2DArray, "detections")
        Neck(rig)
        self.camera = Camera(rig, shots, RATE_HZ)
        rig.until(lambda: len(self.detections) > 2 * RATE_HZ, "detections")

    def watch(self, seconds: float) -> tuple[float, float, list[float]]:
        """Return the cores used, the share of frames with detections, and their latencies in ms."""
        start, sent = time.time(), self.camera.sent
        cores = cores_used(self.rig, self.processes, seconds)
        end, sent = time.time(), self.camera.sent - sent
        self.rig.wait(0.5)
        latencies = [1000 * (at - stamp_s(m)) for at, m in self.detections if start <= stamp_s(m) <= end]
        return cores, len(latencies) / max(sent, round(RATE_HZ * seconds) - 1), latencies

    def delay_ms(self, shots: list[Shot], visible: bool) -> float:
        """Switch the camera's shots, and return how long the detections take to agree, up to PATIENCE_S."""
        self.camera.shots, first, since = shots, len(self.detections), time.time()

        def agreed() -> float:
            times = (at for at, m in self.detections[first:] if bool(named(m, VISITOR)) == visible)
            return next(times, since + PATIENCE_S if time.time() > since + PATIENCE_S else 0)

        at = self.rig.until(agreed)
        self.rig.wait(0.43)  # No multiple of the search's period, so that each trial meets another phase.
        return float(1000 * (at - since))


def command_latencies_ms(foci: list[tuple[float, Any]], commands: list[tuple[float, Any]]) -> list[float]:
    """From an image's stamp until both its focus, if it has one, and the next command are out."""
    overtaking_s = 0.001  # In one process gaze gets the focus first, so its command may reach ROS first.
    times = [at for at, _ in commands]
    following = ((bisect.bisect(times, at - overtaking_s), at, f) for at, f in foci if f.kind != Focus.NONE)
    return [1000 * (max(times[i], at) - stamp_s(focus)) for i, at, focus in following if i < len(times)]


def composed(memory: Path, empty: list[Shot], shots: list[Shot]) -> list[Row]:
    with robot("composed") as rig:
        loop = Loop(rig, memory, True, shots)
        foci, commands = published(rig, Focus, "focus"), published(rig, Float64MultiArray, "head/commands")
        rig.until(lambda: commands, "commands")
        foci.clear()
        cores, share, latencies = loop.watch(12)
        commanded = command_latencies_ms(foci, commands)
        trials = [(loop.delay_ms(empty, False), loop.delay_ms(shots, True)) for _ in range(5)]
        leaving, reports = zip(*trials, strict=True)
        return [
            Row("composed: frames with detections, %", 100 * share, at_least=100),
            Row("composed: cores used", cores, at_most=1),
            Row("composed: stamp to detections, median, ms", float(np.median(latencies))),
            Row(
                "composed: stamp to detections, 99th percentile, ms",
                float(np.percentile(latencies, 99)),
                at_most=33,
            ),
            Row(
                "composed: stamp to head command, 99th percentile, ms",
                float(np.percentile(commanded, 99)),
                at_most=33,
            ),
            Row("composed: new object reported, slowest of 5, ms", max(reports), at_most=200),
            Row("composed: gone object no longer reported, slowest of 5, ms", max(leaving), at_most=1500),
            Row(
                "composed: peak resident memory with 10 objects, MB",
                peak_resident_mb(loop.processes[0].popen.pid),
                at_most=250,
            ),
        ]


def separate(memory: Path, shots: list[Shot]) -> list[Row]:
    with robot("separate") as rig:
        cores, share, latencies = Loop(rig, memory, False, shots).watch(6)
        return [
            Row("separate: detections, Hz", RATE_HZ * share, at_least=20),
            Row("separate: cores used", cores, at_most=2),
            Row("separate: stamp to detections, 99th percentile, ms", float(np.percentile(latencies, 99))),
        ]


def high_definition(memory: Path, shots: list[Shot]) -> list[Row]:
    with robot("hd") as rig:
        loop = Loop(rig, memory, True, as_hd(shots))
        cores, share, latencies = loop.watch(8)
        first, *_, last = (float(np.median(part)) for part in np.array_split(latencies, 4))
        rig.refusals("stereo", threads=1, depth_rate=1000.0)
        rig.refusals("vtu_detection", rate=240.0)
        return [
            Row("1280×720: detections, Hz", RATE_HZ * share),
            Row("1280×720: cores used", cores),
            Row("1280×720: median latency after 8 s, ms", last),
            Row("1280×720: its growth in that time, ms", last - first, at_most=1000 // RATE_HZ),
            Row("1280×720, all rates at their most, threads:=1: cores used", loop.watch(3)[0], at_most=1.15),
        ]


def lesson(is_composed: bool, shots: list[Shot]) -> Row:
    with robot("lesson") as rig:
        rig.start_all(is_composed)
        user = User(rig)
        rig.call(Teach, "teach")  # Refused, but the client's discovery is then over.
        Camera(rig, shots, RATE_HZ)
        user.await_presented()
        rig.wait(1)
        start = time.monotonic()
        user.teach("hand")
        user.sees("hand")
        mode = "composed" if is_composed else "separate"
        return Row(
            f"{mode}: teach to the hand's detection, ms", 1000 * (time.monotonic() - start), at_most=1000
        )


def main(memory: Path) -> None:
    empty = clip(30)
    shots = with_visitor(empty)
    rows = (
        composed(memory, empty, shots)
        + separate(memory, shots)
        + high_definition(memory, shots[:20] + shots[18:0:-1])
    )
    report([*rows, lesson(True, empty), lesson(False, empty)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
