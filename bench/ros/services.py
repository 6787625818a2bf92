"""Round trips of every service and action, and the delay of each frame's topics, at two sizes."""

import shutil
import statistics
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from cogvis import srv
from cogvis.action import FindObject, FollowObject
from cogvis.msg import Box, Candidates, Focus, Segments, Tracks
from control_msgs.action import PointHead
from geometry_msgs.msg import Point, PointStamped
from rcl_interfaces.srv import ListParameters
from sensor_msgs.msg import Image
from std_msgs.msg import Header
from std_srvs.srv import SetBool, Trigger
from vision_msgs.msg import Detection2DArray

from bench.harness import growth, timed
from bench.ros.probe import published, report, robot
from tests.ros.jobs import User
from tests.ros.rig import Rig, stamp_s

OBJECT = "cereal box"
ROUNDS = 7
TOPICS = {
    "depth": Image,
    "focus": Focus,
    "candidates": Candidates,
    "tracks": Tracks,
    "segments": Segments,
    "detections": Detection2DArray,
}


class Stopwatch:
    """Collects the milliseconds of requests that must succeed."""

    def __init__(self, rig: Rig) -> None:
        self.rig, self.times = rig, defaultdict[str, list[float]](list)

    def call(self, kind: Any, service: str, **fields: object) -> Any:
        response, ms = timed(lambda: self.rig.call(kind, service, **fields))
        assert getattr(response, "success", True), f"{service}: {response.message}"
        self.times[service].append(ms)
        return response

    def pursue(self, kind: Any, action: str, **fields: Any) -> None:
        end, ms = timed(
            lambda: self.rig.result(self.rig.send_goal(kind, action, **fields).get_result_async())
        )
        assert not getattr(end.result, "error_code", 0), f"{action}: {end.result.message}"
        self.times[action].append(ms)


def ask(watch: Stopwatch, box: Box, frame: str) -> None:
    watch.call(ListParameters, "gaze/list_parameters")
    watch.call(srv.ListObjects, "list_objects")
    watch.call(srv.GetView, "get_view", id=watch.call(srv.ListViews, "list_views", label=OBJECT).views[0].id)
    watch.call(srv.QueryScene, "query_scene")
    watch.call(srv.LoadPlaces, "load_places", frame="map")
    watch.call(srv.SavePlaces, "save_places", frame="map")
    watch.call(srv.SegmentRegion, "segment", box=box, id=10**6)
    watch.call(srv.ReleaseSegment, "release_segment", id=10**6)
    watch.call(srv.EngageTrack, "engage_track", id=10**6, box=box)
    watch.call(srv.ReleaseTrack, "release_track", id=10**6)
    watch.pursue(FindObject, "find_object", label=OBJECT)
    watch.pursue(FollowObject, "follow_object", label=OBJECT, duration=0.1)
    watch.call(srv.CompareObjects, "compare_objects", first_label=OBJECT, second_label=OBJECT)
    ahead = PointStamped(header=Header(frame_id=frame), point=Point(z=1.0))
    watch.pursue(PointHead, "point_head", target=ahead)
    watch.call(Trigger, "gaze/release")
    watch.call(SetBool, "gaze/stop", data=False)


def edit(watch: Stopwatch, box: Box, user: User) -> None:
    for _ in range(2):
        watch.call(srv.Teach, "teach", label="first", box=box)
        box = Box(x=box.x / 4, y=box.y / 4, w=box.w, h=box.h)
    watch.call(srv.CorrectLabel, "correct_label", label="second")
    watch.call(srv.RenameObject, "rename_object", label="second", new_label="third")
    watch.call(
        srv.DeleteView, "delete_view", id=watch.call(srv.ListViews, "list_views", label="third").views[0].id
    )
    stamp = user.rig.fresh(user.foci, "a frame").header.stamp
    watch.call(srv.LearnView, "learn_view", label="first", box=box, stamp=stamp)
    watch.call(srv.Forget, "forget", label="first")


def medians_ms(memory: Path, zoom: float) -> dict[str, float]:
    with robot("services") as rig:
        shutil.copytree(memory, rig.folder / "memory")
        rig.start("simulator", width=round(320 * zoom), height=round(240 * zoom), rate=8.0)
        rig.start_all(True, move_head=True)
        user, watch = User(rig), Stopwatch(rig)
        user.learn_simulated(OBJECT)
        box = Box(x=110 * zoom, y=70 * zoom, w=100 * zoom, h=100 * zoom)
        for _ in range(ROUNDS):
            ask(watch, box, user.sees(OBJECT).header.frame_id)
        for _ in range(ROUNDS):
            edit(watch, box, user)
        heard = {topic: published(rig, kind, topic) for topic, kind in TOPICS.items()}
        rig.until(lambda: all(len(messages) > 20 for messages in heard.values()), "every topic")
        delays = {
            f"{topic}, from the stamp": [1000 * (at - stamp_s(m)) for at, m in heard[topic]]
            for topic in heard
        }
        return {name: statistics.median(times) for name, times in (watch.times | delays).items()}


def main(few: Path, many: Path) -> None:
    small, large = medians_ms(few, 1.0), medians_ms(many, 10**0.5)
    report([growth(name, ms, large[name]) for name, ms in small.items()])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
