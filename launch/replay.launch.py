"""The live graph, with a bag in place of the sensors."""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument

from emotopet.ros.launching import rig_description


def generate_launch_description() -> LaunchDescription:
    """Describe the graph and a player for `bag:=`."""
    return rig_description(
        DeclareLaunchArgument("bag", description="The bag to play"),
        DeclareLaunchArgument("loop", default_value="false", description="Play it for ever"),
        rig="lab",
        added=lambda given: {"bag_player": {"bag": given["bag"], "loop": given["loop"]}},
    )
