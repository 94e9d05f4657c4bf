"""Unarmed combat: strikes that stun, and wrestling."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.board import Board
from game.board.chits import chit, chit_family
from game.board.creature import Attack, Routine
from game.board.dice import D20, Dice
from game.board.events import Attacked, ConditionEnded, Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.rules.action_scene.charts import UnarmedFigures, chart
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.injury import afflict
from game.rules.action_scene.figures.saves import roll_save, save_chance
from game.rules.action_scene.figures.stats import able
from game.rules.action_scene.weapons.blows import Contest, SceneBlow, SceneHooks
from game.rules.action_scene.weapons.criticals import inflict
from game.rules.common.conditions import called
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import Hit

_WRESTLE = Attack("wrestle", "melee")
_STRIKE = "strike"
_HELD_BY = chit_family("held by") + " "
_STEPS = chit("steps of a hold", int)
"""Steps won and lost that have yet to be made, so that those of one tie add up."""


class Unarmed(SceneHooks):
    def more_routines(self, board: Board, attacker: Piece, target: Piece) -> tuple[Routine, ...]:
        return ((_strike(board, attacker),), (_WRESTLE,))

    def on_aim(self, board: Board, blow: SceneBlow, game: Consequences) -> SceneBlow:
        attacker, target = blow.attacker, blow.target
        if blow.attack == _WRESTLE:
            return _grapple(board, blow)
        if pinned := self.forbids_spell(board, attacker):
            raise pinned
        if blow.attack == _strike(board, attacker):
            return replace(blow, notes=(*blow.notes, f"A hit stuns {1 - save_chance(target):.0%} of the time"))
        return blow

    def after_hit(self, play: Play, blow: SceneBlow, hit: Hit, game: Consequences) -> Steps[None]:
        name = blow.target.name
        stuns = blow.attack == _strike(play.board, blow.attacker) and hit.damage and play[name].fighting
        if stuns and not (yield from roll_save(play, name, why="to keep its wits", rule="unarmed")):
            yield from inflict(play, name, chart(play.board.field, UnarmedFigures).stun.ability, "unarmed")

    def forbids_spell(self, board: Board, piece: Piece) -> Refusal | None:
        holds = chart(board.field, UnarmedFigures).hold
        if _holders(piece) and _step(board, piece) == len(holds):
            return Refusal(f"{piece.name} is {holds[-1].name}, and can only wrestle.", "wrestling")
        return None

    def settle(self, play: Play, game: Consequences) -> Steps[None]:
        yield from ()
        for piece in play.board.pieces.values():
            if _holders(piece) or piece.has(_STEPS):
                _shift_hold(play, piece)

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        yield f"Unarmed: strike for {_strike(board, piece).damage}, wrestle at {piece.creature.wrestling:+d}"
        if holders := _holders(piece):
            yield f"Held by {', '.join(holders)}"


def _strike(board: Board, piece: Piece) -> Attack:
    damage = max(1, chart(board.field, UnarmedFigures).strike_damage + piece.creature.strength)
    return Attack(_STRIKE, "melee", damage=Dice(bonus=damage), qualities=("bludgeoning",))


def _holders(piece: Piece) -> list[str]:
    return sorted(chit.removeprefix(_HELD_BY) for chit in piece.chits if chit.startswith(_HELD_BY))


def _step(board: Board, piece: Piece) -> int:
    """How far the hold on the figure has gone; 0 if it is free."""
    holds = enumerate(chart(board.field, UnarmedFigures).hold, 1)
    return max((step for step, hold in holds if called(piece, hold.name)), default=0)


def _struggles(board: Board, blow: SceneBlow) -> bool:
    """Whether the attacker wrestles to get out of the target's hold, rather than to get one."""
    return blow.target.name in _holders(blow.attacker) and _step(board, blow.attacker) > 0


def _grapple(board: Board, blow: SceneBlow) -> SceneBlow:
    if not blow.target.fighting or blow.occasion != "action":
        raise Refusal(f"There is no wrestling with {blow.target.name} now.", "wrestling")
    holds = chart(board.field, UnarmedFigures).hold
    own, other = blow.attacker.creature.wrestling, blow.target.creature.wrestling
    wins = sum(mine + own > theirs + other for mine in range(20) for theirs in range(20)) / 400
    next_hold = holds[min(_step(board, blow.target), len(holds) - 1)].name
    prize = "a step toward breaking free" if _struggles(board, blow) else f"a hold: {next_hold}"
    return replace(blow, to_hit=(), effect=prize, contest=Contest(f"d20{own:+d} against d20{other:+d}", wins, _wrestle))


def _wrestle(play: Play, blow: SceneBlow) -> Steps[None]:
    attacker, target = blow.attacker, blow.target
    totals, sums = [], []
    for piece in (attacker, target):
        face = yield from roll(piece.side, f"{piece.name}'s wrestling", D20)
        totals.append(face + piece.creature.wrestling)
        sums.append(f"{face}{piece.creature.wrestling:+d} = {totals[-1]}")
    won = (totals[0] > totals[1]) - (totals[0] < totals[1])
    text = f"{attacker.name} wrestled with {target.name}: {' against '.join(sums)}: {('a draw', 'won', 'lost')[won]}."
    play.record(Attacked(attacker.name, target.name, "melee", won > 0, text=text, rule="wrestling"))
    held, steps = (attacker.name, -won) if _struggles(play.board, blow) else (target.name, won)
    play.lay(held, {_STEPS: play[held].count(_STEPS) + steps})
    if held == target.name and won > 0:
        play.lay(held, {_HELD_BY + attacker.name: True})


def _shift_hold(play: Play, piece: Piece) -> None:
    """A hold lasts while someone who has won a step of it stays engaged and able to act."""
    board, name = play.board, piece.name
    holds = chart(board.field, UnarmedFigures).hold
    gripping = {foe.name for foe in foes_of(board, piece) if able(foe)} & {*_holders(piece)} if piece.fighting else ()
    old = _step(board, piece)
    new = min(max(old + piece.count(_STEPS), 0), len(holds)) if gripping else 0
    let_go = (holder for holder in _holders(piece) if not new or holder not in gripping)
    play.lay(name, {_STEPS: None, **{_HELD_BY + holder: None for holder in let_go}})
    if new == old:
        return
    for hold in called(piece, holds[old - 1].name) if old else ():
        play.record(ConditionEnded(name, hold.name))
    if new:
        afflict(play, name, holds[new - 1].condition, "wrestling")
    elif piece.fighting:
        play.record(Noted(name, text=f"{name} was free of the hold.", rule="wrestling"))
