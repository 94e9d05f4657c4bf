"""Running from a fight, and the blows that it draws."""

from game.board.board import Board
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import MakeAttack
from game.engine.play import Play, Steps
from game.rules.action_scene.chits import ACTION, OF_AN_ACTION, RAN
from game.rules.action_scene.combat import attacks, odds
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.stats import able
from game.rules.common.reactions import ask_to_strike


def strikers(board: Board, runner: Piece) -> list[tuple[Piece, attacks.SceneRoutine]]:
    """The foes that may spend their attacks on the runner, in file order, each with its first routine."""
    ready = {foe.name for foe in foes_of(board, runner) if foe.word(ACTION) == "attack" and able(foe)}
    found = []
    for foe in (board.pieces[name] for name in board.pieces.in_file_order(ready)):
        if choice := next((each for each in attacks.choices(board, foe, runner, "runner") if each.blows), None):
            found.append((foe, choice))
    return found


def start_running(play: Play, name: str) -> None:
    play.lay(name, {RAN: True})
    if play[name].word(ACTION) == "attack":
        play.lay(name, {ACTION: None})
    play.record(Noted(name, text=f"{name} turned to run, and so makes no attack in this round.", rule="running"))


def offer_strikes(play: Play, name: str) -> Steps[None]:
    for foe, choice in strikers(play.board, play[name]):
        if not play[name].fighting:
            return
        swing = odds.swing(play.board, next(iter(choice.blows.values())))
        hint = f"{choice.name}, {swing.against}: {swing.hit_chance:.0%} to hit for {swing.damage}"
        text = f"{foe.name} may spend this round's attack on {name}, who turns to run."
        if answer := (yield from ask_to_strike(foe, name, text, hint, "Keep the attack for the combat phase")):
            order = MakeAttack(foe.name, name, answer.weapon)
            yield from attacks.make(play, attacks.choose(play.board, foe, play[name], "runner", order))
            play.lay(foe.name, dict.fromkeys(OF_AN_ACTION))
        else:
            play.record(Noted(foe.name, text=f"{foe.name} let {name} run.", rule="running"))
