"""Draws the animation of moves, attacks and spells, and the labels that float up from them."""

import math

from game.board.events import (
    Attacked,
    ConditionGained,
    Event,
    HitPointsChanged,
    Moved,
    SpellCast,
    StateChanged,
    TerrainChanged,
)
from game.board.piece import FIGHTING, Piece
from game.geometry.shapes import Pose, between
from game.render.overlay import Overlay
from game.render.table import TablePainter
from game.render.theme import THEME, Color
from game.rules.common.names import capitalised
from game.ui.battle.playback import LABEL_SECONDS, Animation, FloatingLabel, pose_along, struck_door
from game.ui.battle.spell_animation import draw_spell

_CLEAR_PX = 80
_DRIFT_PX = 12


def draw_animation(pen: Overlay, painter: TablePainter, animation: Animation, progress: float) -> None:
    """All the pieces as they stand so far into the animation."""
    displaced = _displaced(animation, progress)
    painter.pieces(pen.surface, pen.camera, animation.board, without={piece.name for piece, _ in displaced})
    for piece, opacity in displaced:
        painter.piece(pen.surface, pen.camera, animation.board.field, piece, opacity)
    pieces = animation.board.pieces
    match animation.events[0]:
        case Attacked(piece=name, target=target, kind="ranged"):
            start, end = pieces[name].at, pieces[target].at
            pen.arrow([between(start, end, max(0.0, progress - 0.2)), between(start, end, progress)], THEME.paper)
        case SpellCast(piece=name) as event:
            draw_spell(pen, event, pieces[name].at, progress)
        case HitPointsChanged(piece=name, change=change):
            pen.highlight(pieces[name].square, THEME.danger if change < 0 else THEME.good, 4)


def draw_label(pen: Overlay, label: FloatingLabel) -> None:
    """It starts beside its piece, on the freest side, and drifts away."""
    words, color, size_px = _label_style(label.event)
    if label.offset_px is None:
        others = (other.square for other in label.board.near(label.piece, _CLEAR_PX / pen.camera.scale))
        place = pen.label_beside(words, label.piece.square, others, color, size_px=size_px)
        x, y = pen.camera.to_screen(label.piece.at)
        label.offset_px = ((place.centerx - x) / pen.ui_scale, (place.centery - y) / pen.ui_scale)
    else:
        x, y = label.offset_px
        growth = 1 + _DRIFT_PX * label.age / LABEL_SECONDS / math.hypot(x, y)
        pen.taken.append(pen.label(words, label.piece.at, color, size_px=size_px, offset_px=(x * growth, y * growth)))


def _label_style(event: Event) -> tuple[str, Color, int]:
    """The words, their colour and their size."""
    match event:
        case HitPointsChanged(change=change):
            return f"{change:+d}", THEME.danger if change < 0 else THEME.good, 18
        case StateChanged(state=state):
            return state.capitalize(), THEME.state(state), 14
        case ConditionGained(condition=condition):
            return capitalised(condition.name), THEME.info, 14
    return "Miss", THEME.muted, 14


def _displaced(animation: Animation, progress: float) -> list[tuple[Piece, float]]:
    """The pieces that are out of their places, each with its opacity."""
    pieces = animation.board.pieces
    displaced = []
    for event in animation.events:
        match event:
            case Moved(piece=name, path=path):
                x, y, facing = pose_along(path, progress)
                # Whole steps of facing let the painter reuse its pictures.
                displaced.append((pieces[name].moved_to(Pose(x, y, round(facing / 5) * 5 % 360)), 1.0))
            case Attacked(piece=name, target=target, kind="melee"):
                displaced.append((_lunging(pieces[name], pieces[target], progress), 1.0))
            case TerrainChanged(piece=str(name)) if door := struck_door(event, animation.board):
                displaced.append((_lunging(pieces[name], door, progress), 1.0))
            case StateChanged(piece=name, state=state) if state not in FIGHTING:
                displaced.append((pieces[name], round(1 - progress, 1)))
    return displaced


def _lunging(piece: Piece, target: Piece, progress: float) -> Piece:
    lunge_in = piece.counter_in / 4 * math.sin(math.pi * progress)
    x, y = between(piece.at, target.at, lunge_in / max(math.dist(piece.at, target.at), piece.counter_in / 2))
    return piece.moved_to(Pose(x, y, piece.pose.facing))
