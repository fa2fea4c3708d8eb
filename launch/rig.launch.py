"""The graph on your own sensors."""

from launch import LaunchDescription

from emotopet.ros.launching import rig_description


def generate_launch_description() -> LaunchDescription:
    """Describe the rig named by `rig:=`."""
    return rig_description(rig="lab")
