"""Killed nodes, broken messages and a broken network."""

import subprocess
from pathlib import Path

import pytest
from cogvis.msg import GazeState
from cogvis.srv import ListObjects
from rclpy.serialization import serialize_message
from sensor_msgs.msg import Image

from tests.ros.camera import Camera, wall
from tests.ros.jobs import SIMULATED, SMALL_SIMULATOR, User
from tests.ros.outages import HeadSteps, Outages
from tests.ros.rig import NODES, PROGRAMS, Rig, stamp_s

OBJECT = "cereal box"


def test_each_node_may_be_killed_and_restarted(rig: Rig) -> None:
    limits = SIMULATED | {"max_speed": 0.6}
    rig.start("simulator", **SMALL_SIMULATOR)
    user, steps = User(rig), HeadSteps(rig)
    outages = Outages(user, OBJECT, rig.start_all(False, **limits), **limits)
    user.drive_clock()
    user.learn_simulated(OBJECT)
    for name in NODES:
        outages.restart(name)
    # Two ticks at full speed, and after gaze's own restart the distance by which the servos trailed.
    assert steps.largest_rad() < 0.06


def test_a_node_whose_shared_memory_ports_are_removed_hears_a_new_camera(rig: Rig) -> None:
    """Fast DDS itself removes them now and then, when a process has been killed."""
    stereo = rig.start("stereo")
    rig.await_active("stereo")
    opened = [link.resolve() for link in Path(f"/proc/{stereo.popen.pid}/fd").iterdir()]
    ports = [str(lock).removesuffix("_el") for lock in opened if lock.match("/dev/shm/fast*_port*_el")]
    assert ports
    for port in ports:
        Path(port).unlink()
    depths = rig.listen(Image, "depth")
    rig.start("simulator", width=320, height=240, rate=10.0)
    rig.fresh(depths, "depth")


def test_fast_dds_removes_shared_memory_through_cogvis() -> None:
    exported = subprocess.check_output(
        ["nm", "--dynamic", "--defined-only", PROGRAMS / "composed"], text=True
    )
    assert "shm_unlink" in exported.split()


def test_broken_bytes_are_named_and_harm_nothing(rig: Rig) -> None:
    rig.start("stereo")
    depths, shot = rig.listen(Image, "depth"), wall()
    whole, vandal = serialize_message(shot["left/image_raw"]), rig.publisher(Image, "left/image_raw")
    for broken, cause in (
        (whole[:12] + b"\xff" * 40, "cut short"),
        (Image(width=2**31, height=2**31, step=3, encoding="rgb8"), "2147483648"),
        (whole[: len(whole) // 2], "cut short"),
    ):
        timer = rig.node.create_timer(0.1, lambda message=broken: vandal.publish(message))
        rig.await_message("stereo", cause)
        rig.node.destroy_timer(timer)
    Camera(rig, [shot])
    rig.fresh(depths, "depth")
    rig.until(lambda: "left/image_raw:" not in rig.facts("stereo")["message"], "the warning to end")


def shell(script: str) -> None:
    subprocess.run(["sh", "-ec", script], check=True)


@pytest.fixture
def subnet(other_host: list[str], monkeypatch: pytest.MonkeyPatch) -> None:
    """Let discovery reach the other host. It must come before rig."""
    if not other_host:
        pytest.skip("network namespaces are not allowed here")
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")


def test_two_hosts_without_a_common_disk_recover_from_a_partition(
    subnet: None, other_host: list[str], rig: Rig
) -> None:
    disk = rig.folder / "disk"
    disk.mkdir()
    shell(f"{' '.join(other_host)} mount -t tmpfs tmpfs {disk}")
    remote = ("vtu_learning", "tracking", "gaze")
    rig.start("simulator", **SMALL_SIMULATOR)
    for name in NODES:
        rig.start(name, under=other_host if name in remote else (), memory_dir=disk, **SIMULATED)
    user, states = User(rig), rig.listen(GazeState, "gaze/state")
    rig.await_active("simulator", *NODES)
    user.drive_clock()
    user.learn_simulated(OBJECT)
    assert not any(disk.iterdir())

    shell("ip link set here down")
    cut_s = rig.now_s()
    rig.wait(10)
    user.sees(OBJECT)
    assert stamp_s(states[-1]) <= cut_s
    shell("ip link set here up")

    rig.fresh(
        states, "the head to move again", lambda state: state.movable and state.owner != GazeState.NOBODY
    )
    user.learn_simulated("soup can")
    assert len(rig.call(ListObjects, "list_objects").objects) == 2
