"""What the active figure is asked, and the orders that answer."""

from collections.abc import Sequence
from dataclasses import replace

from game.board.board import Board
from game.board.events import Noted
from game.board.piece import Piece
from game.engine import orders
from game.engine.orders import Cast, DoOther, End, MakeAttack, Move, PieceOrder, Together
from game.engine.play import Play, Steps
from game.engine.prompts import Decision, Offer
from game.engine.refusal import Refusal
from game.rules.action_scene.chits import (
    ACTION,
    AT_A_DOOR,
    COMBAT,
    DECLARATIONS,
    FIRE,
    HURT,
    MOVEMENT,
    ORDERS_TAKEN,
    PASSED_OVER,
    PLOT,
)
from game.rules.action_scene.combat import actions, attacks
from game.rules.action_scene.figures import morale
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.injury import in_tie
from game.rules.action_scene.figures.stats import feet, speed_in
from game.rules.action_scene.movement import opportunity, single_moves
from game.rules.action_scene.rounds import at_doors, declarations, goes
from game.rules.action_scene.weapons import oil_pools
from game.rules.common import doors, spells, trampling
from game.rules.common.abilities import breath
from game.rules.common.moves import fastest
from game.rules.common.names import named, standing
from game.rules.common.routines import ROUTINE

_ASKED_TO = {DECLARATIONS: "declare", MOVEMENT: "move", FIRE: "shoot or hold"}
_ACTS = {"attack": "attack", "spell": "cast a spell", "other": "do something else"}


def decision(board: Board) -> Decision | None:
    if board.winner or not board.begun:
        return None
    if broken := morale.breaking(board):
        return morale.decision(broken)
    if board.active is None:
        return None
    piece = board.pieces[board.active]
    if board.phase == DECLARATIONS:
        return declarations.decision(board, piece)
    asked = _asked(board, piece)
    if board.phase == FIRE or not (at_hand := doors.offers(board, piece, GAME)):
        return asked
    return replace(asked, offers=(*asked.offers, *at_hand))


def _asked(board: Board, piece: Piece) -> Decision:
    if piece.has(AT_A_DOOR):
        movers = tuple(each.name for each in goes.peers(board) if not each.has(AT_A_DOOR))
        done = (Offer("Done", End(piece.name), usual=True),)
        return Decision(piece.side, piece.name, f"{piece.name} has moved, and may open or close a door.", done, movers)
    if board.phase == MOVEMENT:
        return _to_move(board, piece)
    if board.phase == FIRE or piece.word(ACTION) == "attack":
        return _to_attack(board, piece)
    return _to_cast(piece) if piece.word(ACTION) == "spell" else _to_do_other(board, piece)


def ignores(play: Play, order: orders.Order) -> bool:
    """True, once, for an `end` from a figure that has just been passed over for want of a choice."""
    board = play.board
    if not isinstance(order, End) or not goes.just_passed_over(board, order.piece):
        return False
    asked = morale.breaking(board) or (goes.peers(board) if board.active and board.phase != DECLARATIONS else [])
    if any(piece.name == order.piece for piece in asked):
        return False
    play.lay(order.piece, {PASSED_OVER: None})
    return True


def no_time_for_doors(board: Board, piece: Piece) -> Refusal | None:
    if board.phase in (MOVEMENT, COMBAT) and not morale.breaking(board):
        return None
    return Refusal(f"{piece.name} can use a door only when it moves or acts.", "doors")


def stands_in_the_way(board: Board, order: PieceOrder) -> bool:
    """Whether the active figure is asked only about a door, and `order` is for a later go."""
    if board.winner or not board.active or morale.breaking(board) or not doors.doors_of(board):
        return False
    if not goes.is_only_for_a_door(board, board.pieces[board.active]):
        return False
    if not (piece := next((each for each in goes.peers(board) if each.name == order.piece), None)):
        return True
    if isinstance(order, End | orders.Open | orders.Close):
        return False
    if board.phase == MOVEMENT:
        return piece.has(AT_A_DOOR) or not isinstance(order, Move)
    return isinstance(order, orders.Declare | Move)


def check_go(board: Board, order: PieceOrder) -> None:
    if morale.breaking(board):
        morale.check_answer(board, order)
    elif (piece := standing(board, order.piece)).name != board.active and piece not in goes.peers(board):
        raise _untimely(board, order)


def answer(play: Play, order: PieceOrder) -> Steps[None]:
    board, piece = play.board, play[order.piece]
    if morale.breaking(board):
        morale.give_up(play, order)
        return
    if not isinstance(order, End):
        play.lay(None, {ORDERS_TAKEN: goes.orders_taken(board) + 1})
    action = piece.word(ACTION) if board.phase == COMBAT else ""
    match order := trampling.as_attack(piece, order):
        case orders.Declare() if board.phase == DECLARATIONS:
            declarations.declare(play, order)
        case End() if board.phase == DECLARATIONS:
            declarations.declare(play, orders.Declare(piece.name))
        case Move() if board.phase == MOVEMENT and not piece.has(AT_A_DOOR):
            yield from single_moves.move(play, order)
            if not piece.has(PLOT):
                at_doors.after_move(play, piece.name)
        case MakeAttack() | orders.Strike() if board.phase == FIRE:
            yield from opportunity.fire(play, order)
        case MakeAttack() if action in ("attack", "other"):
            yield from attacks.attack(play, piece, doors.target_of(board, piece, order.target), order)
        case orders.Use() if action in ("attack", "other"):
            yield from actions.use(play, order)
        case Cast() | End() | DoOther() if action == "spell" and piece.has(HURT):
            actions.lose_spell(play, piece.name, order.spell if isinstance(order, Cast) else None)
        case Cast() if action == "spell":
            yield from actions.cast(play, order)
        case DoOther() if action in ("spell", "other"):
            actions.do_other(play, order)
        case End() | orders.Hold() if isinstance(order, End) or board.phase == FIRE:
            _pass_up(play, piece)
        case _:
            raise _untimely(board, order)


def _pass_up(play: Play, piece: Piece) -> None:
    deed = {MOVEMENT: "stood fast", FIRE: "held fire"}.get(play.board.phase, "let the action go")
    if not (piece.has(ROUTINE) or piece.has(AT_A_DOOR)):
        text = f"{piece.name} {'plotted a move' if piece.has(PLOT) else deed}."
        play.record(Noted(piece.name, text=text, rule="round"))
    goes.spend(play, piece.name)


def _untimely(board: Board, order: PieceOrder) -> Refusal:
    active, piece = board.pieces[board.active or ""], board.pieces[order.piece]
    to = _ASKED_TO.get(board.phase) or _ACTS[active.word(ACTION)]
    waiting = f"The round waits for {active.name} to {to}."
    if isinstance(order, MakeAttack) and goes.just_passed_over(board, piece.name):
        try:
            attacks.choose(board, piece, named(board, order.target), "action", order)
        except Refusal as why:
            return Refusal(f"{why.reason} {waiting}", why.rule, why.measures)
    return Refusal(f'{piece.name} cannot take the order "{order.do}" now. {waiting}', "round")


def _passing(peers: Sequence[Piece], label: str, all_label: str) -> tuple[Offer, ...]:
    one = Offer(label, End(peers[0].name), usual=True)
    if len(peers) == 1:
        return (one,)
    # The active figure ends last, or the round would run on before the others had.
    return (
        one,
        Offer(f"{all_label} ({len(peers)})", Together(tuple(End(each.name) for each in (*peers[1:], peers[0])))),
    )


def _to_move(board: Board, piece: Piece) -> Decision:
    name, peers, mode = piece.name, goes.peers(board), fastest(board, piece)
    speed = speed_in(piece, mode)
    offers = [Offer("Move", Move(name), "move", "Drag the figure")]
    text = f"{name} may {'move' if mode == 'walk' else mode} up to {feet(speed)}"
    if foes_of(board, piece):
        text = f"{name} is engaged, and may withdraw {feet(speed / 2)} or run {feet(speed)}"
        offers.append(Offer("Withdraw", Move(name, withdraw=True), "move", "Stop at half speed, which draws no blow"))
    text += ", but no nearer to the enemy while shaken." if piece.state == "shaken" else "."
    if piece.has(PLOT):
        text += " A tie: the moves are plotted, then made together."
    offers += _passing(peers, "Stand fast", "All stand fast")
    return Decision(
        piece.side, name, text, tuple(offers), movers=tuple(each.name for each in peers if not each.has(AT_A_DOOR))
    )


def _to_attack(board: Board, piece: Piece) -> Decision:
    name, peers = piece.name, goes.peers(board)
    ready, not_ready = (
        breath.offers(board, piece, GAME) if board.phase == COMBAT and actions.may_use(piece) else ((), ())
    )
    ready += oil_pools.offers(board, piece) if board.phase == COMBAT else ()
    if board.phase == FIRE:
        text, offers = f"{name} is still waiting, and may shoot now.", _passing(peers, "Hold fire", "All hold fire")
    else:
        text = f"{name} may attack again." if piece.has(ROUTINE) else f"{name} may attack."
        offers = _passing(peers, "No attack", "None attack")
    if in_tie(board):
        text += " A tie: nobody falls until the count ends."
    return Decision(
        piece.side, name, text, ready + offers, attackers=tuple(each.name for each in peers), not_ready=not_ready
    )


def _to_cast(piece: Piece) -> Decision:
    name = piece.name
    if piece.has(HURT):
        at_stake = enumerate(actions.spells_at_stake(piece))
        losses = tuple(
            Offer(f"Lose {spell.name}", Cast(name, spell.name), usual=not number) for number, spell in at_stake
        )
        return Decision(piece.side, name, f"{name} was hurt, and loses the spell. Which was it?", losses)
    described = Offer(
        "Describe…", DoOther(name), "note", "A spell or an item that rolls no dice, as a note for the log"
    )
    offers = (*spells.offers(piece, feet), described, Offer("No spell", End(name), usual=True))
    return Decision(piece.side, name, f"{name} may cast a spell or use a magic item.", offers)


def _to_do_other(board: Board, piece: Piece) -> Decision:
    name = piece.name
    offers = (Offer("Describe…", DoOther(name), "note", "A note for the log", usual=True), Offer("Nothing", End(name)))
    lights = any(attacks.targets(board, piece))
    text = f"{name} may light the oil, or do something else." if lights else f"{name} may do something else."
    return Decision(
        piece.side, name, text, oil_pools.offers(board, piece) + offers, attackers=(name,) if lights else ()
    )
