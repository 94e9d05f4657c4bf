"""What is left to the game master, named in the log when a creature first has a go."""

from game.board.chits import chit_family
from game.board.events import LeftToGameMaster
from game.engine.play import Play, Steps
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import RuleHooks

_REMINDED = chit_family("reminded of")


class Reminders(RuleHooks[Blow]):
    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        yield from ()
        creature = play[name].creature
        if not creature.left_to_game_master or (chit := f"{_REMINDED} {creature.name}") in play.board.chits:
            return
        play.lay(None, {chit: True})
        # A rider is named when it hits. Spells are cast only by choice, so the card's list of them is enough.
        riders = " ".join(attack.rider for routine in creature.routines for attack in routine).casefold()
        left = (each for each in creature.left_to_game_master if not each.startswith("other spell"))
        if what := ", ".join(each for each in left if each.casefold() not in riders):
            text = f"Left to the game master: {what}, of {name}."
            play.record(LeftToGameMaster(name, None, what, text=text, rule="game master"))
