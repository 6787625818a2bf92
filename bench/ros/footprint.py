"""Memory with many objects, and the processor time of nodes that have nothing to do."""

import sys
from pathlib import Path

from bench.harness import Row, peak_resident_mb
from bench.ros.load import Loop
from bench.ros.probe import cores_used, report, robot, with_visitor
from tests.ros.camera import clip


def main(memory: Path) -> None:
    with robot("footprint") as rig:
        loop = Loop(rig, memory, True, with_visitor(clip(30)))
        cores, share, _ = loop.watch(10)
        rows = [
            Row(
                "100 objects: peak resident memory, MB",
                peak_resident_mb(loop.processes[0].popen.pid),
                at_most=500,
            ),
            Row("100 objects: cores used", cores),
            Row("100 objects: frames with detections, %", 100 * share),
        ]
    with robot("idle") as rig:
        processes = list(rig.start_all(True).values())
        rig.wait(2)
        rows.append(
            Row("all nodes without a camera, % of a core", 100 * cores_used(rig, processes, 5), at_most=1)
        )
    report(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
