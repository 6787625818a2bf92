"""Over ROS, on the simulated head: every interface, and again with ten times the objects and the pixels."""

from bench.crowds import crowd
from bench.harness import Row, scratch
from bench.recognition import teach
from bench.ros import measure


def run() -> list[Row]:
    folder = scratch("services")
    memories = (teach(folder / f"memory{n}", crowd(folder / f"teach{n}", n, 60)) for n in (10, 100))
    return measure("services", *memories)
