"""Killing a node while the rest run. The tests check that all recovers, and the benchmark how soon."""

import signal
import time
from itertools import pairwise
from typing import Any

import numpy as np
from cogvis.msg import Candidates, GazeState, Segments, Tracks
from cogvis.srv import ListObjects
from sensor_msgs.msg import Image
from std_msgs.msg import Float64MultiArray
from vision_msgs.msg import VisionInfo

from tests.ros.jobs import User
from tests.ros.rig import LATCHED, Process, Rig


class Outages:
    """Restarts nodes while a taught object is held up, and waits until each does its job again."""

    def __init__(self, user: User, label: str, running: dict[str, Process], **parameters: Any) -> None:
        self.rig, self.user, self.label, self.running, self.parameters = (
            user.rig,
            user,
            label,
            running,
            parameters,
        )
        rig: Rig = user.rig
        self.models = rig.listen(VisionInfo, "vision_info", LATCHED)
        self.signs = {
            "stereo": (rig.listen(Image, "depth"), lambda m: m.data),
            "attention": (user.foci, lambda m: m.kind == m.PRESENTED),
            "vtu_detection": (rig.listen(Candidates, "candidates"), lambda m: m.candidates),
            "segmentation": (rig.listen(Segments, "segments"), lambda m: m.segments),
            "tracking": (rig.listen(Tracks, "tracks"), lambda m: m.tracks),
            "gaze": (rig.listen(GazeState, "gaze/state"), lambda m: m.movable and m.owner != m.NOBODY),
        }

    def restart(self, name: str) -> float:
        """Return the seconds from the kill to the recovery."""
        rig = self.rig
        self.running[name].stop(signal.SIGKILL)
        killed, models = time.monotonic(), len(self.models)
        self.running[name] = rig.start(name, **self.parameters)
        rig.until(lambda: "now active" in self.running[name].output(), f"{name} to start")
        if name in self.signs:
            messages, works = self.signs[name]
            rig.fresh(messages, f"{name} to work again", works)
        if name == "vtu_learning":
            rig.until(lambda: len(self.models) > models, "the model")
            assert self.label in [known.label for known in rig.insist(ListObjects, "list_objects").objects]
        self.user.sees(self.label)
        return time.monotonic() - killed


class HeadSteps:
    """Watches the head's commands for a jump."""

    def __init__(self, rig: Rig) -> None:
        self.commands: list[tuple[int, Any]] = []
        rig.node.create_subscription(
            Float64MultiArray,
            "head/commands",
            lambda m, info: self.commands.append((info["publication_sequence_number"], np.array(m.data))),
            1000,
        )

    def largest_rad(self) -> float:
        """Return the largest change of a joint from one command to the next, allowing for missed ones."""
        # A restarted node counts from 1 again.
        steps = (abs(b - a).max() / (j - i if j > i else j) for (i, a), (j, b) in pairwise(self.commands))
        return float(max(steps))
