"""The seeded dice."""

_MASK = 2**64 - 1


def seeded_faces(seed: int, drawn: int, count: int, sides: int) -> tuple[int, ...]:
    """The next `count` faces after `drawn` dice.

    Each face is a pure function of the seed and its number (SplitMix64), so an order that is taken back and
    given again rolls the same, and a save needs no generator state.
    """
    start = _mixed(seed & _MASK)
    return tuple(
        _mixed(start + number * 0x9E3779B97F4A7C15 & _MASK) % sides + 1
        for number in range(drawn + 1, drawn + count + 1)
    )


def _mixed(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31
