"""How soon separate nodes recover from a kill."""

import shutil
import statistics
import sys
from pathlib import Path
from typing import Any

from bench.harness import Row
from bench.ros.probe import report, robot
from tests.ros.jobs import User
from tests.ros.outages import HeadSteps, Outages
from tests.ros.rig import NODES

OBJECT = "cereal box"
SPEED_RAD_S = 0.5


def main(memory: Path) -> None:
    with robot("response") as rig:
        shutil.copytree(memory, rig.folder / "memory")
        limits: dict[str, Any] = {"move_head": True, "max_speed": SPEED_RAD_S * 0.99}
        rig.start("simulator", width=320, height=240, rate=15.0)
        user, steps = User(rig), HeadSteps(rig)
        outages = Outages(user, OBJECT, rig.start_all(False, **limits), **limits)
        user.learn_simulated(OBJECT)
        recovery_s = {name: outages.restart(name) for name in NODES}
        print({name: round(s, 1) for name, s in recovery_s.items()}, file=sys.stderr)
        slowest = max(NODES, key=lambda name: recovery_s[name])
        rows = [
            Row("kill -9 to recovery, median of the nodes, s", statistics.median(recovery_s.values())),
            Row("kill -9 to recovery, slowest node, s", recovery_s[slowest], at_most=3),
            Row(
                "largest step between head commands meanwhile, rad",
                steps.largest_rad(),
                at_most=SPEED_RAD_S / 25,
            ),
        ]
        report(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
