"""The whole graph on the simulator, shown in the browser."""

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument

from emotopet.ros.launching import rig_description


def generate_launch_description() -> LaunchDescription:
    """Describe the demo."""
    return rig_description(
        DeclareLaunchArgument("port", default_value="", description="The page's port"),
        rig="demo",
        added=lambda given: {
            "simulator": {},
            "dashboard": {"port": given["port"]} if given["port"] else {},
        },
    )
