"""Over ROS, on the simulated head: recovery from killed nodes."""

from bench.harness import Row
from bench.ros import measure
from bench.tasks.robot import ten_objects


def run() -> list[Row]:
    return measure("response", ten_objects("response"))
