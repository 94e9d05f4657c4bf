"""Morale in two stages: shaken, with a chance to rally, and then flight or surrender."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from game.board.board import Board
from game.board.chits import chit_family
from game.board.dice import Dice
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import End, Flee, PieceOrder, Surrender, Together
from game.engine.play import Play, Steps, roll
from game.engine.prompts import Decision, Offer
from game.engine.refusal import Refusal
from game.geometry.paths import Edge, path_to_edge
from game.rules.action_scene.chits import BREAKING, BREAKS, FELL, HURT
from game.rules.action_scene.figures.engagement import engages, passes
from game.rules.action_scene.figures.injury import change_state
from game.rules.action_scene.figures.stats import able, morale, speed_in
from game.rules.common.conditions import is_felled
from game.rules.common.editions import UNSHAKABLE
from game.rules.common.modes import ground, useful_modes
from game.rules.common.moves import course
from game.rules.common.names import capitalised
from game.rules.common.secrets import out_of_view

_2D6 = Dice(2, 6)
_EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")

_CHECKED = chit_family("checked")


def group_key(piece: Piece) -> tuple[str, str, str]:
    """Equal for the figures that check morale together. A figure of no group has a key of its own."""
    return (piece.side, piece.group.casefold(), "" if piece.group else piece.name)


def group_of(board: Board, piece: Piece) -> list[Piece]:
    """The figure's whole group, including itself and those who are out of the fight."""
    key = group_key(piece)
    return [other for other in board.pieces.values() if group_key(other) == key] if piece.group else [piece]


def checks(piece: Piece) -> bool:
    return not piece.player_character and morale(piece.creature) < UNSHAKABLE


def check_triggers(play: Play) -> Steps[None]:
    for group in _groups(play.board):
        for trigger in _triggers(group):
            chit = f"{_CHECKED} {trigger}"
            if not any(piece.has(chit) for piece in group):
                play.lay(group[0].name, {chit: True})
                yield from _check(play, group, trigger)


def call_for_check(play: Play, name: str, dc: int) -> Steps[None]:
    """A check by the figure's whole group, at the game master's call. `dc` is unused, as morale has none."""
    group = group_of(play.board, play[name])
    if not any(piece.fighting and checks(piece) for piece in group):
        play.record(Noted(name, text=f"{name} does not check morale.", rule="morale"))
    yield from _check(play, group, "at the game master's call")


def frighten(play: Play, name: str) -> None:
    if play[name].state == "steady" and not play[name].player_character:
        change_state(play, name, "shaken")


def rally(play: Play) -> Steps[None]:
    for group in _groups(play.board):
        shaken = [piece for piece in group if piece.state == "shaken" and engages(piece)]
        failed = yield from _roll(play, list(filter(checks, shaken)), "to rally", "rally")
        for piece in shaken:
            if piece not in failed:
                change_state(play, piece.name, "steady")


def breaking(board: Board) -> list[Piece]:
    """Those whose player must choose between flight and surrender: the first such group."""
    broken = [piece for piece in board.on_table() if piece.has(BREAKS)] if BREAKING in board.chits else []
    return [piece for piece in broken if group_key(piece) == group_key(broken[0])]


def decision(broken: Sequence[Piece]) -> Decision:
    first, names = broken[0], [piece.name for piece in broken]
    offers = [
        Offer("Flee", Flee(first.name), hint="Out of the fight, and away", usual=len(names) == 1),
        Offer("Surrender", Surrender(first.name), hint="Out of the fight, and at the enemy's mercy"),
    ]
    if len(names) > 1:
        offers = [
            Offer("All flee", Together(tuple(map(Flee, names))), usual=True),
            Offer("All surrender", Together(tuple(map(Surrender, names)))),
            Offer(f"{first.name} flees", Flee(first.name)),
            Offer(f"{first.name} surrenders", Surrender(first.name)),
        ]
    text = f"{_title(broken)} failed morale while shaken, and must flee or beg for mercy."
    return Decision(first.side, first.name, text, tuple(offers))


def check_answer(board: Board, order: PieceOrder) -> None:
    """Raises `Refusal` for any order but the choice of one who breaks.

    It may be of any group, since another can become the first while a group is answering one by one.
    """
    breaks = any(piece.name == order.piece and piece.has(BREAKS) for piece in board.on_table())
    if not (breaks and isinstance(order, Flee | Surrender | End)):
        raise Refusal(f"{breaking(board)[0].name} must first answer: flee or surrender.", "flight")


def give_up(play: Play, order: PieceOrder) -> None:
    """Answers `decision`. Passing the choice up is flight."""
    change_state(play, order.piece, "surrendered" if isinstance(order, Surrender) else "fled")


def _groups(board: Board) -> list[list[Piece]]:
    """Those of a group who are out of the enemy's view check apart from the rest."""
    groups, secret = defaultdict(list), out_of_view(board)
    for piece in board.pieces.values():
        groups[group_key(piece), piece.name in secret].append(piece)
    return list(groups.values())


def _triggers(group: Sequence[Piece]) -> Iterator[str]:
    """The reasons for a morale check that this round has given the group."""
    first = group[0]
    if len(group) == 1 and first.has(HURT):
        yield "when first hurt"
        if 4 * first.hp <= first.max_hp:
            yield "at a quarter of its hit points"
    elif len(group) > 1 and any(piece.has(FELL) or is_felled(piece) for piece in group):
        if any(piece.state == "dead" and piece.has(FELL) for piece in group):
            yield "at the first death"
        if 2 * sum(map(_is_down, group)) >= len(group):
            yield "with half of them down"


def _is_down(piece: Piece) -> bool:
    """The sleeping and the paralysed count as much as the slain."""
    return is_felled(piece) if piece.in_battle else piece.state != "escaped"


def _check(play: Play, group: Sequence[Piece], why: str) -> Steps[None]:
    now = (play[piece.name] for piece in group)
    tested = [piece for piece in now if engages(piece) and checks(piece) and not piece.has(BREAKS)]
    for piece in (yield from _roll(play, tested, why, "morale")):
        if piece.state == "steady":
            change_state(play, piece.name, "shaken")
        elif _has_way_out(play.board, piece):
            play.lay(piece.name, {BREAKS: True})
            play.lay(None, {BREAKING: True})
        else:
            play.record(Noted(piece.name, text=f"{piece.name} had no way out.", rule="flight"))
            change_state(play, piece.name, "surrendered")


def _roll(play: Play, tested: Sequence[Piece], why: str, rule: str) -> Steps[list[Piece]]:
    """One roll for them all, against the score of each. Returns those who fail."""
    if not tested:
        return []
    scores = " and ".join(map(str, sorted({morale(piece.creature) for piece in tested})))
    rolled = yield from roll(tested[0].side, f"{_title(tested)}: morale {why}, needing {scores} or less", _2D6)
    failed = [piece for piece in tested if rolled > morale(piece.creature)]
    result = "passed" if not failed else "failed" if len(failed) == len(tested) else f"{len(failed)} failed"
    text = f"{_title(tested)}, morale {why}: rolled {rolled} against {scores}: {result}."
    play.record(Noted(tested[0].name, text=text, rule=rule))
    return failed


def _title(figures: Sequence[Piece]) -> str:
    first = figures[0]
    return first.name if len(figures) == 1 else capitalised(first.group)


def _has_way_out(board: Board, piece: Piece) -> bool:
    # One that only swims has nowhere to run to.
    free = [mode for mode in useful_modes(board, piece) if not ground(board, piece, mode).dry_land]
    ways = (
        course(board, piece, passes(board, piece), mode) for mode in free if able(piece) and speed_in(piece, mode) > 0
    )
    return any(path_to_edge(way, piece.square, edge) is not None for way in ways for edge in _EDGES)
