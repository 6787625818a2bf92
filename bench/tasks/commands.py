"""Every command from start to exit, on a small input and on one ten times as large."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from bench.crowds import crowd, crowd_tests
from bench.harness import DATA, Row, cogvis, growth, scratch, timed
from bench.scenes import read, write_list

CLIP = DATA / "stereo-video" / "lenacv-hand"
HAND = "200,120,240,260"

Job = tuple[str, list[object]]


def frames(folder: Path, side: str, count: int) -> Path:
    video, out = cv2.VideoCapture(str(CLIP / f"{side}_video.avi")), folder / side
    out.mkdir()
    for index in range(count):
        cv2.imwrite(str(out / f"{index:03d}.jpg"), video.read()[1])
    return out


def enlarged(file: Path, factor: int) -> Path:
    """Return a copy beside the file's folder, with so many times the pixels."""
    out, zoom = file.parent.with_suffix(".jpg"), float(np.sqrt(factor))
    cv2.imwrite(str(out), cv2.resize(read(file), None, fx=zoom, fy=zoom))
    return out


def jobs(folder: Path, factor: int) -> Iterator[Job]:
    """Yield each command's name, with what grows, and its arguments."""
    memory, export, out = ["--memory", folder / "memory"], folder / "export.db", ["--out", folder / "out"]
    views = write_list(folder / "views.csv", crowd(folder / "teach", 4 * factor, step_degrees=30))
    yield "teach, 4 objects", ["teach", *memory, "--list", views]
    scene = crowd_tests(folder / "tests", 4, scenes=10 * factor)[0].file
    for command in ("detect", "recognize"):
        yield f"{command}, 4 objects in one image", [command, *memory, scene]
        few = ["--memory", folder.parent / "1" / "memory"]
        yield f"{command}, 10 images", [command, *few, scene.parent]
        yield f"{command}, a quarter megapixel", [command, *few, enlarged(scene, factor)]

    left, right = frames(folder, "left", 6 * factor), frames(folder, "right", 6 * factor)
    pair = ["--left", left, "--right", right, "--calibration", CLIP / "stereo_cam.yml"]
    yield "depth, 6 frames", ["depth", *pair, *out]
    yield "doctor, 6 frames", ["doctor", *pair]
    yield "run, 6 frames", ["run", *pair]
    yield "segment, 6 frames", ["segment", "--box", HAND, *out, left]
    yield "track, 6 frames", ["track", "--box", HAND, left]

    copy = ["--memory", shutil.copytree(folder / "memory", folder / "copy")]
    for verb, *rest in (
        ["list"],
        ["show", "obj1", *out],
        ["export", export],
        ["rename", "obj1", "renamed"],
        ["forget", "obj2"],
    ):
        yield f"memory {verb}, 4 objects", ["memory", verb, *rest, *copy]
    yield "memory import, 4 objects", ["memory", "import", export, "--memory", folder / "imported"]


def times_ms(folder: Path, factor: int) -> dict[str, float]:
    return {name: timed(partial(cogvis, *args))[1] for name, args in jobs(folder / str(factor), factor)}


def run() -> list[Row]:
    folder = scratch("commands")
    small, large = times_ms(folder, 1), times_ms(folder, 10)
    return [growth(name, ms, large[name]) for name, ms in small.items()]
