from collections.abc import Mapping
from typing import TypeAlias

_Shape: TypeAlias = tuple[list[list[float]], list[list[int]], float]

def decompose(vertices: bytes, faces: bytes, settings: Mapping[str, float | None]) -> tuple[list[_Shape], float]: ...
