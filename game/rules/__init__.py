"""The games that can be played. Each is imported when it is first asked for, so that a battle opens sooner."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from game.engine.ruleset import Ruleset

_CLASSES = {
    "mass-battle": "game.rules.mass_battle.ruleset:MassBattle",
    "action-scene": "game.rules.action_scene.ruleset:ActionScene",
}


@cache
def _ruleset(name: str) -> Ruleset:
    rules: Ruleset = resolve_name(_CLASSES[name])()
    return rules


class _Rulesets(Mapping[str, Ruleset]):
    def __getitem__(self, name: str) -> Ruleset:
        return _ruleset(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


RULESETS = _Rulesets()
DEFAULT_NAME = "mass-battle"
DEFAULT: Ruleset


def __getattr__(name: str) -> Ruleset:
    if name != "DEFAULT":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return RULESETS[DEFAULT_NAME]
