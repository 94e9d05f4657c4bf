"""A least-recently-used cache of surfaces, bounded by their memory."""

from collections import OrderedDict
from collections.abc import Hashable

from pygame import Surface

# What an entry costs beside its pixels, so that a flood of tiny pictures is bounded too.
_OVERHEAD_BYTES = 512


class SurfaceCache:
    def __init__(self, megabytes: float) -> None:
        self._limit_bytes = megabytes * 2**20
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()
        self.used_bytes = 0

    def get(self, key: Hashable) -> Surface | None:
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
        return surface

    def keep(self, key: Hashable, surface: Surface) -> Surface:
        """Stores `surface` and returns it."""
        if (old := self._surfaces.pop(key, None)) is not None:
            self.used_bytes -= _weight_bytes(old)
        self._surfaces[key] = surface
        self.used_bytes += _weight_bytes(surface)
        while self.used_bytes > self._limit_bytes and len(self._surfaces) > 1:
            self.used_bytes -= _weight_bytes(self._surfaces.popitem(last=False)[1])
        return surface


def _weight_bytes(surface: Surface) -> int:
    return surface.get_pitch() * surface.height + _OVERHEAD_BYTES
