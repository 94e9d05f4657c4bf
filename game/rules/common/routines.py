"""What a creature's attack routines are called."""

from collections import Counter
from collections.abc import Sequence

from game.board.creature import Routine


def routine_names(routines: Sequence[Routine]) -> list[str]:
    """Each routine goes by its first attack; namesakes are told apart by kind, and then by number."""
    firsts = [routine[0] for routine in routines]
    shared = Counter(first.name for first in firsts)
    names: list[str] = []
    for first in firsts:
        name = first.name if shared[first.name] == 1 else f"{first.name} ({first.kind})"
        names.append(f"{name} {len(names) + 1}" if name in names else name)
    return names
