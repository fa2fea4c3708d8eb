"""Tells the launch files what to start.

`ros2 launch` runs in ROS's own Python, which lacks the libraries that read and check a rig. So it
runs this program, with a `RigChoice` as JSON, and reads JSON back.
"""

import json
import os
import sys

from emotopet.lab.rigs import RigChoice
from emotopet.model.errors import BAD_INPUT_STATUS, InputError
from emotopet.ros.environment import node_environment
from emotopet.ros.plan import node_arguments


def main() -> int:
    """Print each node's arguments, and their environment."""
    try:
        nodes = node_arguments(RigChoice(**json.loads(sys.argv[1])).resolve())
    except InputError as error:
        sys.stderr.write(str(error))
        return BAD_INPUT_STATUS
    json.dump({"nodes": nodes, "environment": node_environment(os.environ)}, sys.stdout)
    return 0
