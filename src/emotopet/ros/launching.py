"""What the launch files share. It runs in ROS's own Python, so it imports nothing else of ours."""

import json
import shlex
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path

from ament_index_python.packages import get_package_prefix, get_package_share_path
from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.conditions import evaluate_condition_expression
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

Arguments = Mapping[str, str]


def rig_description(
    *own: DeclareLaunchArgument,
    rig: str,
    added: Callable[[Arguments], Mapping[str, Mapping[str, object]]] = lambda _: {},
) -> LaunchDescription:
    """Describe a rig. `added` gives nodes and parameters from the launch file's `own` arguments."""
    shared = [
        DeclareLaunchArgument("rig", default_value=rig, description="A rig's name or file"),
        DeclareLaunchArgument("rviz", default_value="false", description="Also start rviz2"),
        DeclareLaunchArgument("namespace", default_value="", description="For every node"),
        DeclareLaunchArgument("seed", default_value="", description="Seeds every random choice"),
        DeclareLaunchArgument("set", default_value="", description="NODE.PARAMETER=VALUE ..."),
        DeclareLaunchArgument("remap", default_value="", description="OURS:=THEIRS ..."),
    ]
    start = OpaqueFunction(function=lambda context: _nodes(context, added))
    return LaunchDescription([*own, *shared, start])


def _nodes(
    context: LaunchContext, added: Callable[[Arguments], Mapping[str, Mapping[str, object]]]
) -> list[Action]:
    given = context.launch_configurations
    choice = {
        "rig": given["rig"],
        "assignments": shlex.split(given["set"]),
        "remappings": shlex.split(given["remap"]),
        "seed": given["seed"] or None,
        "added": added(given),
    }
    describe = Path(get_package_prefix("emotopet"), "lib", "emotopet", "describe_rig")
    answer = subprocess.run(  # noqa: S603
        [describe, json.dumps(choice)], capture_output=True, text=True, check=False
    )
    if answer.returncode:
        raise RuntimeError(answer.stderr.strip())
    plan = json.loads(answer.stdout)

    shared = {"namespace": given["namespace"], "additional_env": plan["environment"]}
    nodes = [
        Node(
            package="emotopet",
            executable=name,
            ros_arguments=arguments,
            output="screen",
            on_exit=Shutdown(reason="the bag ended") if name == "bag_player" else None,
            **shared,
        )
        for name, arguments in plan["nodes"].items()
    ]
    if evaluate_condition_expression(context, [LaunchConfiguration("rviz")]):
        layout = get_package_share_path("emotopet") / "config" / "rviz" / "emotopet.rviz"
        nodes.append(
            Node(package="rviz2", executable="rviz2", arguments=["-d", str(layout)], **shared)
        )
    return nodes
