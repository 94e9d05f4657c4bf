"""Weapon mastery: five ranks, which add to hits and damage and at last deflect."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.board import Board
from game.board.chits import Count, chit
from game.board.creature import Attack
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play, Steps
from game.rules.action_scene.charts import Rank, Ranks, chart
from game.rules.action_scene.chits import COMBAT
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.injury import in_tie
from game.rules.action_scene.figures.saves import roll_save, save_chance
from game.rules.action_scene.figures.stats import able, weapons
from game.rules.action_scene.weapons.blows import SceneBlow, SceneHooks
from game.rules.action_scene.weapons.gear import has_dropped
from game.rules.action_scene.weapons.names import words_of
from game.rules.common.consequences import Consequences
from game.rules.common.names import same_name

_DEFLECTED_IN = chit("deflected in", Count)


class Mastery(SceneHooks):
    def on_aim(self, board: Board, blow: SceneBlow, game: Consequences) -> SceneBlow:
        if rank := _rank(board, blow.attacker, blow.attack):
            to_hit = (Modifier(rank.name, rank.attack),) if rank.attack else ()
            to_damage = (Modifier(rank.name, rank.damage),) if rank.damage else ()
            blow = replace(blow, to_hit=blow.to_hit + to_hit, to_damage=blow.to_damage + to_damage)
        if not _may_deflect(board, blow):
            return blow
        chance = save_chance(blow.target)
        return replace(blow, averted=chance, notes=(*blow.notes, f"{chance:.0%} that the first hit is deflected"))

    def averts_hit(self, play: Play, blow: SceneBlow) -> Steps[bool]:
        name = blow.target.name
        if not blow.averted or play[name].count(_DEFLECTED_IN) == play.board.turn:
            return False
        play.lay(name, {_DEFLECTED_IN: play.board.turn})
        if deflected := (yield from roll_save(play, name, why="to deflect", rule="mastery")):
            play.record(Noted(name, text=f"{name} deflected the hit.", rule="mastery"))
        return deflected

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        for weapon, number in piece.creature.mastery:
            rank = chart(board.field, Ranks).rank[number - 1]
            gains = f"{rank.attack:+d} to hit, {rank.damage:+d} damage{', deflects' if rank.deflects else ''}"
            yield f"{rank.name.capitalize()} with the {weapon}: {gains if _covered(piece, weapon) else 'not carried'}"


def _rank(board: Board, piece: Piece, attack: Attack) -> Rank | None:
    numbers = [number for weapon, number in piece.creature.mastery if attack in _covered(piece, weapon)]
    return chart(board.field, Ranks).rank[max(numbers) - 1] if numbers else None


def _covered(piece: Piece, weapon: str) -> list[Attack]:
    """The attacks of that name. If there is none, `sword` will do for a `+1 long sword`."""
    attacks = [attack for routine in piece.creature.routines for attack in routine]
    exact = [attack for attack in attacks if same_name(weapon, attack.name)]
    return exact or [attack for attack in attacks if words_of(weapon) and words_of(weapon) <= words_of(attack.name)]


def _may_deflect(board: Board, blow: SceneBlow) -> bool:
    target = blow.target
    if not (blow.melee and target.creature.mastery and able(target)) or blow.contest or blow.automatic:
        return False
    ranks = (_rank(board, target, attack) for attack in weapons(target, "melee") if not has_dropped(target, attack))
    if not any(rank and rank.deflects for rank in ranks) or (board.begun and target.count(_DEFLECTED_IN) == board.turn):
        return False
    if not (in_tie(board) and board.phase == COMBAT):
        return True
    # In a tie no hit comes first, so the master watches one foe, and the order of asking cannot matter.
    rivals = [foe for foe in foes_of(board, target) if foe.initiative == blow.attacker.initiative]
    return max(rivals, key=_hardest_hit, default=blow.attacker).name == blow.attacker.name


def _hardest_hit(piece: Piece) -> float:
    return max((attack.damage.mean for attack in weapons(piece, "melee") if attack.damage), default=0)
