"""Fields for the choices that the set-up and the editor both offer."""

from collections.abc import Mapping

from game.board.battlefield import Setting
from game.engine.ruleset import Ruleset
from game.engine.views import Option
from game.ui.kit import Choice, Field, Number, Switch

_WEAKER_PLAYERS = {"rusher": "Computer that rushes", "random": "Computer at random"}


def option_fields(rules: Ruleset, settings: Mapping[str, Setting]) -> list[Field]:
    return [_option_field(option, settings.get(option.name, option.default)) for option in rules.options]


def _option_field(option: Option, setting: Setting) -> Field:
    if isinstance(option.default, bool):
        return Switch(option.name, option.label, setting is True, tip=option.hint)
    if isinstance(option.default, int):
        number = setting if isinstance(setting, int) else option.default
        return Number(option.name, option.label, number, 1, option.most, tip=option.hint)
    choices = {choice: choice.replace("-", " ").capitalize() for choice in option.choices}
    return Choice(option.name, option.label, setting, choices, tip=option.hint)


def dice_field(on: bool) -> Switch:
    tip = "The program asks for this side's rolls, and you type in what your own dice show."
    return Switch("real_dice", "Real dice", on, tip=tip)


def player_field(name: str, label: str, player: str, every_player: bool = False) -> Choice:
    """Human or computer. The weaker computer players are offered with `every_player`, or if one is already chosen."""
    weaker = {each: words for each, words in _WEAKER_PLAYERS.items() if every_player or each == player}
    choices = {"human": "Human", "computer": "Computer"} | weaker
    return Choice(name, label, "computer" if player == "tactician" else player, choices)
