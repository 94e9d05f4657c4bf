"""Whose go it is within a phase, and whether that figure has anything to choose."""

from game.board.board import Board
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play
from game.rules.action_scene import chits
from game.rules.action_scene.chits import ACTION, COMBAT, DECLARATIONS, DECLARED, FIRE, HURT, MOVE, MOVEMENT
from game.rules.action_scene.combat import actions, attacks
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.initiative import count_of
from game.rules.action_scene.figures.stats import speed_in, weapons
from game.rules.action_scene.optional import active_hooks
from game.rules.action_scene.rounds import at_doors
from game.rules.action_scene.weapons import oil_pools
from game.rules.common.abilities import breath
from game.rules.common.conditions import stopped_by
from game.rules.common.overrides import SKIPS
from game.rules.common.routines import ROUTINE

KINDS = ("missiles", "spells", "hand to hand", "anything else")


def is_due(piece: Piece, phase: str) -> bool:
    """Whether it still has a go in this phase."""
    if not piece.fighting:
        return False
    if phase == DECLARATIONS:
        return not piece.has(DECLARED)
    if phase == COMBAT:
        return piece.has(ACTION)
    return (phase == MOVEMENT and piece.has(chits.AT_A_DOOR)) or (phase, piece.word(MOVE)) in (
        (MOVEMENT, "move"),
        (FIRE, "wait"),
    )


def place(board: Board, piece: Piece, phase: str) -> tuple[int, int]:
    """The lower goes first. Those with the same place share a count."""
    if phase == DECLARATIONS:
        return (0, count_of(piece))
    priority = sum(hooks.priority(board, piece) for hooks in active_hooks(board.field)) if phase == COMBAT else 0
    return (-priority, -count_of(piece))


def kind(board: Board, piece: Piece, phase: str) -> int:
    """Its place within a count of the combat phase, as an index of `KINDS`."""
    if phase != COMBAT:
        return 0
    if piece.word(ACTION) != "attack":
        return 1 if piece.word(ACTION) == "spell" else 3
    return 0 if weapons(piece, "ranged") and not (weapons(piece, "melee") and foes_of(board, piece)) else 2


def peers(board: Board) -> list[Piece]:
    """The active figure, and those of its side who may go before it since their go is at the same moment."""
    active, phase = board.pieces[board.active or ""], board.phase
    # Every figure of a tie is asked about at each of its goes, and few of them have changed since the last.
    known = board.pieces.layout_cache.setdefault((phase, board.geometry), {})
    found, same = [active], kind(board, active, phase)
    for other in map(board.pieces.__getitem__, board.queue):
        if other.side == active.side:
            was, its_kind = known.get(other.name, (None, None))
            if was is not other:
                ready = is_due(other, phase) and not _hindrance(board, other)
                its_kind = kind(board, other, phase) if ready else None
                # Whether a spell can be cast depends on more than the layout.
                known[other.name] = (None if other.word(ACTION) == "spell" else other, its_kind)
            if its_kind == same:
                found.append(other)
    return found


def pass_over(play: Play, name: str) -> bool:
    """Ends the figure's go if it has nothing to choose, and says whether the go is over."""
    board, piece = play.board, play[name]
    if not is_due(piece, board.phase):
        return True
    action = piece.word(ACTION) if board.phase == COMBAT else ""
    if hindrance := _hindrance(board, piece):
        play.record(Noted(name, text=hindrance, rule="round"))
        if piece.has(SKIPS):
            play.lay(name, {SKIPS: None, DECLARED: True, MOVE: None, **dict.fromkeys(chits.OF_AN_ACTION)})
    elif action == "spell" and piece.has(HURT) and len(actions.spells_at_stake(piece)) < 2:
        actions.lose_spell(play, name)
    elif action == "attack" and (
        (actions.may_use(piece) and breath.has_use(board, piece, GAME)) or oil_pools.offers(board, piece)
    ):
        return False
    elif piece.has(chits.AT_A_DOOR):
        if at_doors.can_use_one(board, piece):
            return False
    elif (action == "attack" or board.phase == FIRE) and not any(attacks.targets(board, piece)):
        if at_doors.can_use_one(board, piece) or at_doors.can_attack_one(board, piece):
            return False
        if action and not piece.has(ROUTINE):
            slow = piece.has(chits.SPENT_ON_MOVING) and not piece.has(chits.CHARGED_IN)
            why = "takes single actions, and had moved" if slow else "had nobody to attack"
            play.record(Noted(name, text=f"{name} {why}.", rule="single actions" if slow else "round"))
    else:
        return False
    spend(play, name)
    if not piece.has(ROUTINE):
        play.lay(name, {chits.PASSED_OVER: orders_taken(board)})
    return True


def is_only_for_a_door(board: Board, piece: Piece) -> bool:
    """Whether the figure would have been passed over, but for a door."""
    if piece.has(chits.AT_A_DOOR):
        return True
    if board.phase != COMBAT or piece.word(ACTION) != "attack" or any(attacks.targets(board, piece)):
        return False
    return at_doors.can_use_one(board, piece) or at_doors.can_attack_one(board, piece)


def orders_taken(board: Board) -> int:
    return int(board.chits.get(chits.ORDERS_TAKEN, 0))


def just_passed_over(board: Board, name: str) -> bool:
    return name in board.pieces and board.pieces[name].chits.get(chits.PASSED_OVER) == orders_taken(board)


def spend(play: Play, name: str) -> None:
    """Takes away what made the figure due in this phase."""
    if play.board.phase == DECLARATIONS:
        play.lay(name, {DECLARED: True})
    else:
        play.lay(name, dict.fromkeys(chits.OF_AN_ACTION if play.board.phase == COMBAT else (MOVE, chits.AT_A_DOOR)))


def _hindrance(board: Board, piece: Piece) -> str | None:
    if piece.has(SKIPS):
        return f"{piece.name} lost the rest of this round."
    if condition := stopped_by(piece):
        return f"{piece.name} could not act: {condition}."
    if board.phase == MOVEMENT and not speed_in(piece):
        return f"{piece.name} could not move."
    if board.phase == COMBAT and piece.word(ACTION) == "spell" and (refusal := actions.cannot_cast(board, piece)):
        return refusal.reason
    return None
