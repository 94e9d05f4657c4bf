"""Whose view one screen shows, when everybody shares it."""

from game.control.controller import Controller
from game.control.knowledge import GAME_MASTER
from game.engine.prompts import Decision
from game.rules.common.secrets import has_secrets


class SharedScreen:
    """Against the computer it shows the person's view. Between people with secrets it changes only by a hand-over."""

    def __init__(self, control: Controller) -> None:
        self.shows_everything = False
        """The game master is at the screen."""
        self.covered = False
        """Whether the table is out of sight, until the next person has taken the screen."""
        self._control = control
        self._all = control.view(GAME_MASTER)
        self._had_secrets = has_secrets(self._all.start)
        self._holder = self._asked() or next(iter(self.people), "")
        self.covered = self._is_shared and self._all.board.begun

    @property
    def people(self) -> list[str]:
        """One side of each team that a person plays."""
        teams = self._all.start.field.teams
        sides = [side for side in self._all.seats if not self._control.is_computer(side)]
        return list({teams[side]: side for side in reversed(sides)}.values())[::-1]

    @property
    def keeps_secrets(self) -> bool:
        """Whether any side's view differs from the game master's, now or in the battle's past."""
        self._had_secrets = self._had_secrets or has_secrets(self._all.board)
        return self._had_secrets

    @property
    def seat(self) -> str | None:
        if self.shows_everything or not self.keeps_secrets:
            return GAME_MASTER
        people = self.people
        if len(people) == 1:
            return people[0]
        return (self._holder if self._is_a_persons(self._holder) else people[0]) if self._is_shared else GAME_MASTER

    @property
    def waiting(self) -> str | None:
        """The side that the screen must be handed to before play can go on."""
        if not self._is_shared or not (asked := self._asked()):
            return None
        teams = self._all.start.field.teams
        if teams[asked] == teams[self.seat or asked]:
            return None
        # An attack of opportunity between two known pieces is asked in the open.
        shown = self._control.view(self.seat).prompt
        return None if isinstance(shown, Decision) and shown.offers else asked

    def hand_to(self, side: str) -> None:
        self._holder, self.shows_everything = side, False
        self.covered = self._is_shared

    @property
    def _is_shared(self) -> bool:
        return not self.shows_everything and has_secrets(self._all.board) and len(self.people) > 1

    def _is_a_persons(self, side: str) -> bool:
        return bool(side) and not self._control.is_computer(side)

    def _asked(self) -> str | None:
        prompt = self._all.prompt
        return prompt.side if isinstance(prompt, Decision) and not self._control.computers_go else None
