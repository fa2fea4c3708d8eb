import numpy as np
from graphs import needs_ros
from pet_states import cat

from emotopet.sim.scenario import read_scenario
from emotopet.space.cameras import back_projected
from emotopet.space.transforms import transformed
from emotopet.wire import topics

SCENARIO = """
room: desk
seconds: 10
start: chair
repeat: true
headset: {width: 320}
script: [{stroke: pet}]
"""


@needs_ros
def test_live_the_owner_strokes_the_pet_on_the_graph_and_the_headset_is_on_tf(graph, tmp_path):
    from emotopet.ros.messages import make  # noqa: PLC0415

    path = tmp_path / "study.yaml"
    path.write_text(SCENARIO)
    depths, lefts, moving, fixed = map(
        graph.collect, (topics.DEPTH, topics.LEFT, topics.TF, topics.TF_STATIC)
    )
    pet = cat(position=(1.65, 0.0, 0.73), heading=2.0)
    graph.feed(topics.PETS, lambda: topics.PETS.messages(make, [pet], 0))
    graph.start_node("simulator", "-p", f"scenario:={path}", "-p", "rate:=3.0")
    camera_to_room = read_scenario(str(path))[1].camera.pose

    def hand_on_its_back(frame):
        points = transformed(camera_to_room, back_projected(frame))
        return (np.linalg.norm(points - (1.9, 1.9, 0.99), axis=-1) < 0.08).sum() > 20

    graph.until(lambda: depths and lefts and fixed and hand_on_its_back(depths[-1]))
    assert not hand_on_its_back(depths[0])
    assert {frame.stamp_ns for frame in lefts} & {edges[0].stamp_ns for edges in moving}
    assert lefts[0].frame in {edge.child for edge in fixed[0]}
