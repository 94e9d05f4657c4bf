"""The games that can be played."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from game.engine.ruleset import Ruleset
from game.rules.mass_battle.ruleset import MassBattle

DEFAULT: Ruleset = MassBattle()


@cache
def _action_scene() -> Ruleset:
    from game.rules.action_scene.ruleset import ActionScene

    return ActionScene()


class _Rulesets(Mapping[str, Ruleset]):
    """The games by name. Each is loaded when it is first looked up, so that a battle of another opens sooner."""

    def __init__(self, loaders: Mapping[str, Callable[[], Ruleset]]) -> None:
        self._loaders = loaders

    def __getitem__(self, name: str) -> Ruleset:
        return self._loaders[name]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


RULESETS = _Rulesets({DEFAULT.name: lambda: DEFAULT, "action-scene": _action_scene})
