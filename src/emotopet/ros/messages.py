"""Our topics in rclpy's terms: message classes and quality of service."""

from array import array
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from rclpy.callback_groups import CallbackGroup
from rclpy.event_handler import PublisherEventCallbacks, SubscriptionEventCallbacks
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from emotopet.wire.fields import Message
from emotopet.wire.topics import Delivery

_QUEUE: dict[Delivery, int] = {"newest": 1, "stream": 200, "every": 200, "latched": 1}


@cache
def message_class(kind: str) -> Any:  # noqa: ANN401
    """Find a class by a name such as `std_msgs/Header`."""
    package, name = kind.split("/")
    return getattr(import_module(f"{package}.msg"), name)


def make(kind: str, /, **fields: object) -> Message:
    """Build a message of rclpy's classes."""
    types = _field_types(kind)
    for name, value in fields.items():
        # Given anything but an `array`, rclpy copies a sequence number by number.
        if isinstance(value, np.ndarray) and types[name].startswith("sequence"):
            fields[name] = numbers = array(value.dtype.char)
            numbers.frombytes(value.ravel().view(np.uint8).data)
    return message_class(kind)(**fields)


def publisher(node: Node, kind: str, name: str, delivery: Delivery) -> Any:  # noqa: ANN401
    """Make a publisher with no handlers of events, each of which slows every wake of its node."""
    quiet = PublisherEventCallbacks(use_default_callbacks=False)
    return node.create_publisher(
        message_class(kind), name, offered(delivery), event_callbacks=quiet
    )


def subscription(  # noqa: PLR0913
    node: Node,
    kind: str,
    name: str,
    take: Callable[..., None],
    qos: QoSProfile,
    *,
    group: CallbackGroup | None = None,
    raw: bool = False,
) -> Any:  # noqa: ANN401
    """Make a subscription. It too has no handlers, so it is for the doctor to name a misfit.

    On Fast DDS, a handler would also wake its node without end while a message is left unread.
    """
    events = SubscriptionEventCallbacks(use_default_callbacks=False)
    return node.create_subscription(
        message_class(kind), name, take, qos, callback_group=group, event_callbacks=events, raw=raw
    )


def numbering(node: Node, topic: str, about: Mapping[str, Any]) -> tuple[str, int | None]:
    """Give a message's sender and, if that can be known, its place among the sender's."""
    # Jazzy does not say who sent a message, so there only a lone publisher can be followed.
    known = (sender := about.get("publisher_gid")) or node.count_publishers(topic) == 1
    return str(sender), about["publication_sequence_number"] if known else None


def offered(delivery: Delivery) -> QoSProfile:
    """Give a publisher's QoS. It is reliable, which suits every subscriber."""
    latched = delivery == "latched"
    durability = DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE
    return QoSProfile(depth=_QUEUE[delivery], durability=durability)


def requested(delivery: Delivery) -> QoSProfile:
    """Give a subscriber's QoS. A reliable one would hear nothing from a best-effort sensor."""
    profile = offered(delivery)
    if delivery in {"newest", "stream"}:
        profile.reliability = ReliabilityPolicy.BEST_EFFORT
    elif delivery == "latched":
        profile.depth = _QUEUE["every"]  # /tf_static has a message from each publisher.
    return profile


@cache
def _field_types(kind: str) -> dict[str, str]:
    return dict(message_class(kind).get_fields_and_field_types())
