"""What a piece stands to gain and to lose at each of many places."""

from typing import NamedTuple

import numpy as np

from game.geometry.shapes import TOLERANCE_IN
from game.players.tactician.candidates import STEP_IN
from game.players.tactician.combat_profiles import Floats
from game.players.tactician.situation import Situation, charge_range_in
from game.players.tactician.terrain_queries import Flags, Lines, lie_of

# How much longer than the straight line the way round an obstacle is taken to be.
_DETOUR = 1.4
# An enemy that sees nothing from where it is, or from straight ahead, may still find a way to shoot.
_GLIMPSE = 0.25
# Deep in an enemy's range is a little worse than at its edge, which gives a slow piece a way to start leaving.
_DEPTH = 0.05


class Evaluation(NamedTuple):
    """A row for each place and a column for each foe. All are shares of remaining hit points."""

    gaps_in: Floats
    blows: Floats
    """What the piece can take from the foe, there and then."""
    shots: Flags
    """Where that blow is a shot."""
    threats: Floats
    """What the foe can take from the piece on its next go."""
    receipts: Floats
    """What the piece's longer reach can take from the foe as that closes on it."""
    parries: Floats
    """What the foe can take from the piece without moving."""


def stakes_at(outlook: Situation, places: Floats, extent_in: float) -> Evaluation:
    foes, kit = outlook.foes, outlook.kit
    figures = np.array(
        [
            (
                *foe.piece.at,
                foe.piece.square.extent_in + extent_in,
                foe.taken.melee,
                foe.dealt.melee * foe.vigour,
                charge_range_in(foe.kit),
                foe.kit.reach_in or -1,
                foe.kit.move_in,
                foe.kit.goes,
                foe.vigour,
                foe.engaged,
            )
            for foe in foes
        ]
    )
    centres = figures[:, :2]
    extents_in, taken, dealt, charges_in, reaches_in, moves_in, goes, vigours, engaged = figures[:, 2:].T
    apart = np.maximum(np.abs(places[:, None] - centres) - extents_in[:, None], 0)
    gaps_in = np.hypot(apart[..., 0], apart[..., 1])
    count, columns = len(foes), np.arange(len(foes))

    under_fire = any(foe.kit.range_in for foe in foes)
    ends = np.concatenate((centres, _vantages(outlook, centres, moves_in))) if under_fire else centres
    lines = lie_of(outlook.board).lines(places, ends)

    blows = taken * (gaps_in <= (-1 if kit.reach_in is None else kit.reach_in) + TOLERANCE_IN)
    ways_in, parries = gaps_in, dealt * (gaps_in <= reaches_in + TOLERANCE_IN)
    if lines:
        blows, parries = blows * ~lines.walled[:, :count], parries * ~lines.walled[:, :count]
        ways_in = np.where(lines.barred[:, :count], gaps_in * _DETOUR + extents_in / 2, gaps_in)
    threats = np.maximum(parries, dealt * (ways_in <= charges_in) * (1 - _DEPTH * ways_in / (np.abs(charges_in) + 1)))

    receipts = np.zeros(gaps_in.shape)
    if any(outreached := [0 < (foe.kit.reach_in or 0) < (kit.reach_in or 0) for foe in foes]):
        singles = [foe.taken.single * foe.vigour * short for foe, short in zip(foes, outreached, strict=True)]
        receipts = np.array(singles) * ((gaps_in > reaches_in + STEP_IN) & (threats > 0))
        threats = threats * (1 - receipts)

    shots = np.zeros(gaps_in.shape, dtype=np.bool_)
    if kit.range_in:
        hindered = (engaged > 0) | lines.ends_covered[:count] if lines else engaged > 0
        table = np.array(
            [foe.taken.hindered if hard else foe.taken.shots for foe, hard in zip(foes, hindered.tolist(), strict=True)]
        )
        shooting = table[columns, np.searchsorted(kit.limits_in, gaps_in)]
        shooting = shooting * ~lines.hidden[:, :count] if lines else shooting
        shots = shooting * (1 - parries.max(axis=1, keepdims=True)) > blows
        blows = np.where(shots, shooting, blows)
    if under_fire:
        threats = np.maximum(threats, _fire(outlook, gaps_in - moves_in, lines) * vigours)
    if goes.max() > 1:
        # One that goes several times spends some of those goes in closing.
        spent = np.where(reaches_in < 0, 0, np.clip(gaps_in / np.maximum(moves_in, 1) - 1, 0, goes - 1))
        threats = 1 - (1 - threats) ** (goes - spent)
    return Evaluation(gaps_in, blows, shots, threats, receipts, parries)


def _vantages(outlook: Situation, centres: Floats, moves_in: Floats) -> Floats:
    """Where each foe would be after a move straight at the piece."""
    runs = np.array(outlook.piece.at) - centres
    lengths_in = np.hypot(runs[:, 0], runs[:, 1])
    vantages: Floats = centres + runs * np.minimum(moves_in / lengths_in, 0.75)[:, None]
    return vantages


def _fire(outlook: Situation, gaps_in: Floats, lines: Lines | None) -> Floats:
    """What each foe's shots can take across these gaps."""
    foes, count = outlook.foes, len(outlook.foes)
    bands = (gaps_in[..., None] > np.array([foe.kit.limits_in for foe in foes])).sum(axis=2)
    if lines is None:
        in_the_open: Floats = np.array([foe.dealt.shots for foe in foes])[np.arange(count), bands]
        return in_the_open
    table = np.array([(foe.dealt.shots, foe.dealt.hindered) for foe in foes])
    fire: Floats = table[np.arange(count), lines.starts_covered.astype(np.intp)[:, None], bands]
    return np.where(lines.hidden[:, :count] & lines.hidden[:, count:], fire * _GLIMPSE, fire)
