"""The expected damage dealt and taken at each candidate place."""

from typing import NamedTuple

import numpy as np

from game.geometry.rays import Floats
from game.geometry.shapes import TOLERANCE_IN
from game.players.tactician.candidates import STEP_IN
from game.players.tactician.situation import Situation, charge_range_in
from game.players.tactician.terrain_queries import Flags, Lines, terrain_queries_of

# How much longer than the straight line the way round an obstacle is taken to be.
_DETOUR = 1.4
# An enemy that sees nothing from where it is, or from straight ahead, may still find a way to shoot.
_HIDDEN_FIRE_SHARE = 0.25
# Deep in an enemy's range is a little worse than at its edge, which gives a slow piece a way to start leaving.
_DEPTH_WEIGHT = 0.05


class Evaluation(NamedTuple):
    """A row for each place and a column for each foe. All are shares of remaining hit points."""

    gaps_in: Floats
    blows: Floats
    """What the piece can take from the foe, there and then."""
    shots: Flags
    """Where that blow is a shot."""
    threats: Floats
    """What the foe can take from the piece on its next go."""
    first_strikes: Floats
    """What the piece's longer reach can take from the foe as that closes on it."""
    in_reach: Floats
    """What the foe can take from the piece without moving."""


def evaluate(situation: Situation, places: Floats, extent_in: float) -> Evaluation:
    foes, profile = situation.foes, situation.profile
    figures = np.array(
        [
            (
                *foe.piece.at,
                foe.piece.square.extent_in + extent_in,
                foe.taken.melee,
                foe.dealt.melee * foe.activity,
                charge_range_in(foe.profile),
                foe.profile.reach_in or -1,
                foe.profile.move_in,
                foe.profile.goes,
                foe.activity,
                foe.engaged,
            )
            for foe in foes
        ]
    )
    centres = figures[:, :2]
    extents_in, taken, dealt, charges_in, reaches_in, moves_in, goes, activities, engaged = figures[:, 2:].T
    apart = np.maximum(np.abs(places[:, None] - centres) - extents_in[:, None], 0)
    gaps_in = np.hypot(apart[..., 0], apart[..., 1])
    count, columns = len(foes), np.arange(len(foes))

    under_fire = any(foe.profile.range_in for foe in foes)
    ends = np.concatenate((centres, _advanced_centres(situation, centres, moves_in))) if under_fire else centres
    lines = terrain_queries_of(situation.board).lines(places, ends)

    blows = taken * (gaps_in <= (-1 if profile.reach_in is None else profile.reach_in) + TOLERANCE_IN)
    ways_in, in_reach = gaps_in, dealt * (gaps_in <= reaches_in + TOLERANCE_IN)
    if lines:
        blows, in_reach = blows * ~lines.walled[:, :count], in_reach * ~lines.walled[:, :count]
        ways_in = np.where(lines.barred[:, :count], gaps_in * _DETOUR + extents_in / 2, gaps_in)
    threats = np.maximum(
        in_reach, dealt * (ways_in <= charges_in) * (1 - _DEPTH_WEIGHT * ways_in / (np.abs(charges_in) + 1))
    )

    first_strikes = np.zeros(gaps_in.shape)
    if any(outreached := [0 < (foe.profile.reach_in or 0) < (profile.reach_in or 0) for foe in foes]):
        singles = [foe.taken.single * foe.activity * short for foe, short in zip(foes, outreached, strict=True)]
        first_strikes = np.array(singles) * ((gaps_in > reaches_in + STEP_IN) & (threats > 0))
        threats = threats * (1 - first_strikes)

    shots = np.zeros(gaps_in.shape, dtype=np.bool_)
    if profile.range_in:
        hindered = (engaged > 0) | lines.ends_covered[:count] if lines else engaged > 0
        table = np.array(
            [foe.taken.hindered if hard else foe.taken.shots for foe, hard in zip(foes, hindered.tolist(), strict=True)]
        )
        shooting = table[columns, np.searchsorted(profile.limits_in, gaps_in)]
        shooting = shooting * ~lines.hidden[:, :count] if lines else shooting
        shots = shooting * (1 - in_reach.max(axis=1, keepdims=True)) > blows
        blows = np.where(shots, shooting, blows)
    if under_fire:
        threats = np.maximum(threats, _fire(situation, gaps_in - moves_in, lines) * activities)
    if goes.max() > 1:
        # One that goes several times spends some of those goes in closing.
        spent = np.where(reaches_in < 0, 0, np.clip(gaps_in / np.maximum(moves_in, 1) - 1, 0, goes - 1))
        threats = 1 - (1 - threats) ** (goes - spent)
    return Evaluation(gaps_in, blows, shots, threats, first_strikes, in_reach)


def _advanced_centres(situation: Situation, centres: Floats, moves_in: Floats) -> Floats:
    """Where each foe would be after a move straight at the piece."""
    runs = np.array(situation.piece.at) - centres
    lengths_in = np.hypot(runs[:, 0], runs[:, 1])
    advanced: Floats = centres + runs * np.minimum(moves_in / lengths_in, 0.75)[:, None]
    return advanced


def _fire(situation: Situation, gaps_in: Floats, lines: Lines | None) -> Floats:
    """What each foe's shots can take across these gaps."""
    foes, count = situation.foes, len(situation.foes)
    bands = (gaps_in[..., None] > np.array([foe.profile.limits_in for foe in foes])).sum(axis=2)
    if lines is None:
        in_the_open: Floats = np.array([foe.dealt.shots for foe in foes])[np.arange(count), bands]
        return in_the_open
    table = np.array([(foe.dealt.shots, foe.dealt.hindered) for foe in foes])
    fire: Floats = table[np.arange(count), lines.starts_covered.astype(np.intp)[:, None], bands]
    return np.where(lines.hidden[:, :count] & lines.hidden[:, count:], fire * _HIDDEN_FIRE_SHARE, fire)
