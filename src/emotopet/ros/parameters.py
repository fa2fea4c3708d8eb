"""A node's settings as ROS parameters."""

from typing import TypeVar

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from emotopet.model.documents import validate
from emotopet.model.settings import Settings

S = TypeVar("S", bound=Settings)

_ROS_OWN = ("use_sim_time", "start_type_description_service", "qos_overrides.")


def declare_settings(node: Node, kind: type[S]) -> S:
    """Check what a node was started with, and declare every setting.

    The node declares its overrides automatically, or a misspelt one would pass unnoticed.
    """
    given = {
        name: parameter.value
        for name, parameter in node.get_parameters_by_prefix("").items()
        if not name.startswith(_ROS_OWN)
    }
    # ROS gives an empty list no type, and so no value.
    values = {name: value for name, value in given.items() if value is not None}
    settings = validate(kind, values, where=f"{node.get_name()}.")
    for name in given:
        node.undeclare_parameter(name)
    for name, value in settings.model_dump(mode="json").items():
        description = kind.model_fields[name].description
        descriptor = ParameterDescriptor(description=description, read_only=True)
        node.declare_parameter(name, value, descriptor, ignore_override=True)
    return settings
