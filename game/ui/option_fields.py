"""Fields, and readers for their text, that several screens share."""

from collections.abc import Iterable, Mapping

from game.board.battlefield import Setting
from game.board.dice import Dice
from game.engine.ruleset import Ruleset
from game.engine.views import Option
from game.files import limits
from game.files.creatures import read_dice
from game.files.creatures.fields import DAMAGE_KINDS
from game.files.text import key
from game.ui.kit import Choice, Field, Number, Switch, Text

_PLAYERS = {
    "human": "Human",
    "computer": "Computer",
    "easy": "Computer: easy",
    "cautious": "Computer: cautious",
    "bold": "Computer: bold",
}
_BASELINES = {"rusher": "Computer: rusher", "random": "Computer: random"}
REACTIONS = {"ask": "Ask", "always": "Always", "never": "Never"}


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
    """Human or computer. The two baseline players are offered with `every_player`, or if one is already chosen."""
    baselines = {each: words for each, words in _BASELINES.items() if every_player or each == player}
    return Choice(name, label, "computer" if player == "tactician" else player, _PLAYERS | baselines)


def damage_kind_field(kind: str = "") -> Choice:
    kinds = {each: each.capitalize() or "Plain" for each in ("", *DAMAGE_KINDS, kind)}
    return Choice("kind", "Kind", kind, kinds, tip="Immunity, resistance and vulnerability go by it")


def list_field(name: str, label: str, words: Iterable[str], placeholder: str = "", tip: str = "") -> Text:
    """Its value is a tuple of the words between the commas, in lower case."""

    def read(text: str) -> tuple[str, ...]:
        return tuple(read_name(word) for word in map(key, text.split(",")) if word)

    return Text(name, label, ", ".join(words), read=read, placeholder=placeholder, tip=tip)


def read_name(text: str) -> str:
    if len(text) > limits.NAME_LENGTH:
        raise ValueError(f"A name can have at most {limits.NAME_LENGTH} characters.")
    return text


def read_optional_dice(text: str) -> Dice | None:
    return read_dice(text) if text else None


def is_old_school(rules: Ruleset) -> bool:
    """Whether this game is played with single figures, on a small table, by THAC0 and a descending AC."""
    return "figure" in rules.states
