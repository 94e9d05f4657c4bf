"""The combat profiles that have been worked out, kept from one order to the next and from one battle to the next."""

from dataclasses import dataclass, replace
from functools import lru_cache

from game.board.battlefield import Battlefield, Setting, Side
from game.board.board import Board
from game.board.creature import Creature
from game.board.effects import Condition
from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Pose
from game.players.tactician.combat_profiles import GRADES, MIDDLE_IN, Army, CombatProfile

_ARMY_SAMPLE = 12
_SIDES = (Side("one", "south", "one"), Side("other", "north", "other"))
# About 60 MB. Past this, the next new pair of armies starts an empty cache.
_MOST_SHARES = 80_000


@dataclass(slots=True)
class Summary:
    """The figures of a piece that every choice needs."""

    piece: Piece
    profile: CombatProfile
    x: float
    y: float
    extent_in: float
    """From its centre to a side of the upright box round it."""
    worths: dict[Army, float]
    """Its worth against each army, once that has been asked."""


class CombatProfiles:
    """The profiles for one game and its options. `ground` is the bare table on which they are tried."""

    def __init__(self, ground: Battlefield) -> None:
        self._ground = ground
        # A creature is slow to hash, so it is looked up by identity first, and kept so that no other gets its id.
        self._by_identity: dict[tuple[object, ...], tuple[CombatProfile, Creature]] = {}
        self._by_value: dict[tuple[object, ...], CombatProfile] = {}
        self._summaries: dict[str, Summary] = {}
        self._last_armies: dict[str, tuple[object, tuple[Army, Army]]] = {}
        self._armies: dict[object, tuple[Army, Army]] = {}

    def summary(self, rules: Ruleset, piece: Piece) -> Summary:
        """Kept until the piece changes, which between two orders few do."""
        found = self._summaries.get(piece.name)
        if found is None or found.piece is not piece:
            x, y, _ = piece.pose
            found = self._summaries[piece.name] = Summary(
                piece, self.profile(rules, piece), x, y, piece.square.extent_in, {}
            )
        return found

    def profile(self, rules: Ruleset, piece: Piece) -> CombatProfile:
        # Wounds weaken only a unit's blows, and some breaths.
        weakens = piece.kind == "unit" or piece.creature.abilities
        grade = -(-GRADES * piece.hp // piece.max_hp) if weakens else GRADES
        key = (
            id(piece.creature),
            piece.kind,
            piece.counter_in,
            piece.max_hp,
            grade,
            piece.state,
            _timeless(piece),
            piece.fire,
        )
        if (found := self._by_identity.get(key)) is None:
            by_value = (piece.creature, *key[1:])
            if by_value not in self._by_value:
                self._by_value[by_value] = self._build(rules, piece, grade)
            found = self._by_identity[key] = (self._by_value[by_value], piece.creature)
        return found[0]

    def armies(self, rules: Ruleset, board: Board, piece: Piece) -> tuple[Army, Army]:
        """Samples of the piece's team and of its enemies. The fallen count too, to keep worth steady in a battle."""
        # The order of the file is one object for as long as no piece is added.
        order, last = board.pieces.file_order, self._last_armies.get(piece.side)
        if last is None or last[0] is not order:
            last = self._last_armies[piece.side] = (order, self._sampled(rules, board, piece))
        return last[1]

    def _sampled(self, rules: Ruleset, board: Board, piece: Piece) -> tuple[Army, Army]:
        roster = list(board.pieces.values())
        # An odd stride takes from both sides of a file that lists them alternately.
        sample = roster[:: len(roster) // _ARMY_SAMPLE | 1]
        teams = board.field.teams
        key = tuple(
            [
                (
                    id(each.creature),
                    each.kind,
                    each.counter_in,
                    each.max_hp,
                    each.fire,
                    teams[each.side] == teams[piece.side],
                )
                for each in sample
            ]
        )
        if key not in self._armies:
            if sum(each.pairings for each in list(self._by_value.values())) > _MOST_SHARES:
                _profiles.cache_clear()
            whole = (replace(each, hp=each.max_hp, state="steady", conditions=()) for each in sample)
            profiles = [(self.profile(rules, each), board.are_enemies(piece, each)) for each in whole]
            ours, theirs = (
                tuple(profile for profile, hostile in profiles if hostile == wanted) for wanted in (False, True)
            )
            self._armies[key] = (Army(ours or theirs), Army(theirs or ours))
        return self._armies[key]

    def _build(self, rules: Ruleset, piece: Piece, grade: int) -> CombatProfile:
        hp, pose = max(1, piece.max_hp * grade // GRADES), Pose(MIDDLE_IN, MIDDLE_IN)
        sample = Piece("one", "one", piece.kind, piece.creature, pose, piece.counter_in, hp, piece.max_hp, piece.state)
        is_fresh = (grade, piece.state) == (GRADES, "steady")
        fresh = None if is_fresh else self.profile(rules, replace(piece, hp=piece.max_hp, state="steady"))
        return CombatProfile(rules, self._ground, replace(sample, conditions=_timeless(piece), fire=piece.fire), fresh)


def _timeless(piece: Piece) -> tuple[Condition, ...]:
    """Its conditions without their sources and their ends, which would make a new profile in every go."""
    return tuple([_without_time(each) for each in piece.conditions])


@lru_cache(maxsize=1024)
def _without_time(condition: Condition) -> Condition:
    return replace(condition, goes=None, until_turn=None, by=None, cause="", escape=None)


def profiles_of(field: Battlefield) -> CombatProfiles:
    """The cache for these rules, on a table of any size and terrain."""
    return _profiles(field.rules, tuple(field.options.items()), tuple(field.charts.items()))


@lru_cache(maxsize=4)
def _profiles(
    rules: str, options: tuple[tuple[str, Setting], ...], charts: tuple[tuple[str, str], ...]
) -> CombatProfiles:
    size = (2 * MIDDLE_IN, 2 * MIDDLE_IN)
    return CombatProfiles(Battlefield("", rules, size, _SIDES, options=dict(options), charts=dict(charts)))
