"""Names for the array and vector types that the model is made of."""

from typing import Any

from numpy import bool_, floating, int16, integer, uint8
from numpy.typing import NDArray

Floats = NDArray[floating[Any]]
Integers = NDArray[integer[Any]]
Flags = NDArray[bool_]
Pixels = NDArray[uint8]
Samples = NDArray[int16]

Point = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # x, y, z, w

STILL: Point = (0.0, 0.0, 0.0)


def as_point(vector: Floats) -> Point:
    """Turn an array of three numbers into a plain, immutable point."""
    x, y, z = vector.tolist()
    return x, y, z
