"""What the measurements share: a rig, a loaded camera, and a process's use of the machine."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from bench.harness import Row, scratch
from bench.scenes import coil
from tests.ros.camera import Shot, image
from tests.ros.rig import Process, Rig

VISITOR = "obj19"


@contextmanager
def robot(name: str) -> Iterator[Rig]:
    folder = scratch(f"ros-{name}")
    if os.uname().machine == "x86_64":
        os.environ.setdefault("COGVIS_KERNELS", "avx2")
    rig = Rig(name, folder)
    try:
        yield rig
    finally:
        rig.close()


def report(rows: list[Row]) -> None:
    print(json.dumps([asdict(row) for row in rows]))


def published(rig: Rig, kind: Any, topic: str) -> list[tuple[float, Any]]:
    """Return a list that grows by each message, with the time at which it was published."""
    messages: list[tuple[float, Any]] = []
    rig.node.create_subscription(
        kind, topic, lambda m, info: messages.append((info["source_timestamp"] / 1e9, m)), 1000
    )
    return messages


def cores_used(rig: Rig, processes: list[Process], seconds: float) -> float:
    def cpu_s() -> float:
        stats = (Path(f"/proc/{p.popen.pid}/stat").read_text().split() for p in processes)
        return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    used, start = cpu_s(), time.monotonic()
    rig.wait(seconds)
    return (cpu_s() - used) / (time.monotonic() - start)


def pixels_of(message: Any) -> Any:
    return np.frombuffer(message.data, np.uint8).reshape(message.height, message.width, -1)


def with_visitor(shots: list[Shot]) -> list[Shot]:
    """Return the shots with a taught object in them, in a pose that was not taught, at 1.5 m."""
    cutout, layers = coil(100, int(VISITOR.removeprefix("obj")), 30), {}
    for side in ("left", "right"):
        c = shots[0][f"{side}/camera_info"]
        layer, x = np.zeros((c.height, c.width, 4), np.uint8), 440 + round(c.p[3] / 1.5)
        layer[60 : 60 + cutout.shape[0], x : x + cutout.shape[1]] = cutout
        lens = c.k.reshape(3, 3), np.array(c.d), c.r.reshape(3, 3), c.p.reshape(3, 4)
        maps = cv2.initInverseRectificationMap(*lens, (c.width, c.height), cv2.CV_32FC1)
        layers[f"{side}/image_raw"] = cv2.remap(layer, maps[0], maps[1], cv2.INTER_LINEAR)

    def over(layer: Any, message: Any) -> Any:
        return image(np.where(layer[..., 3:] > 127, layer[..., :3], pixels_of(message)), "bgr8")

    return [shot | {topic: over(layer, shot[topic]) for topic, layer in layers.items()} for shot in shots]


def as_hd(shots: list[Shot]) -> list[Shot]:
    """Return the shots twice as large and cut to 1280×720, in a ZED's encoding."""

    def enlarged(message: Any) -> Any:
        if hasattr(message, "data"):
            pixels = cv2.resize(pixels_of(message), None, fx=2, fy=2)[120:840]
            return image(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), "bgra8")
        zoom = np.array([[2, 0, 0.5], [0, 2, 0.5 - 120], [0, 0, 1]])
        k, p = (zoom @ message.k.reshape(3, 3)).ravel(), (zoom @ message.p.reshape(3, 4)).ravel()
        lens = {"distortion_model": message.distortion_model, "d": message.d, "r": message.r}
        return type(message)(width=1280, height=720, k=k, p=p, **lens)

    return [{topic: enlarged(message) for topic, message in shot.items()} for shot in shots]
