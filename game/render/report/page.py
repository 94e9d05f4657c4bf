"""Fills the report's template."""

import base64
from collections import ChainMap
from dataclasses import asdict, replace
from pathlib import Path

import jinja2
from pygame import Surface

from game.board.board import DRAW, Board
from game.board.events import Won
from game.board.progress import outcome, reward, score, task
from game.control import SideView
from game.engine.match import Match
from game.files.replacing import Written, replace_file
from game.folders import ASSETS
from game.render.pieces.appearance import Appearance, appearance_of
from game.render.pieces.icons import piece_icon, side_swatch
from game.render.report.chart import strength_chart
from game.render.report.maps import turn_maps
from game.render.report.turn_summaries import damage_dealt, merged_turns, strength, summarize_turns, turns_lost
from game.render.snapshot import encoded
from game.render.theme import THEME, hex_of, side_style

# A map is some 60 kB, and takes far longer to make than all the text of its turn.
_MOST_MAPS = 40


def write_report(match: Match | SideView, path: Path) -> Written:
    """The battle as far as it has gone, or what a side knows of it. Raises `BadFile` if `path` cannot be written."""
    return replace_file(path, report_html(match).encode("utf-8", errors="replace"), "report")


def report_html(match: Match | SideView) -> str:
    turns, board = summarize_turns(match), match.board
    field = board.field
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS / "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    icons, icon_numbers = _icons(board)
    mapped = merged_turns(turns, _MOST_MAPS)
    maps = zip(mapped, turn_maps(match.rules, list(mapped.values())), strict=True)
    return environment.get_template("report.html").render(
        board=board,
        rules=match.rules,
        result=_result(board, match.rules.turn_word),
        verdict=next(
            (event.text for event in reversed(turns[-1].events) if isinstance(event, Won) and board.winner), ""
        ),
        aims=_aims(board, match.rules.turn_word),
        score=score(board) if any(each.points for each in field.objectives) else {},
        turns=turns,
        maps={number: (_data_url(surface, "WEBP"), surface.size) for number, surface in maps},
        chart=strength_chart(turns),
        strength=strength,
        dealt=damage_dealt(turns),
        lost_in=turns_lost(turns),
        icons=icons,
        icon_numbers=icon_numbers,
        side_of={piece.name: piece.side for piece in board.pieces.values()}
        | dict(ChainMap(*(each.sides for each in turns))),
        side_numbers={side.name: number for number, side in enumerate(field.sides)},
        side_colors=[hex_of(side_style(field, side.name).light) for side in field.sides],
        swatches=[_data_url(side_swatch(field, side.name, 48), "PNG") for side in field.sides],
        colors={name: hex_of(color) for name, color in asdict(THEME).items()},
    )


def _result(board: Board, turn_word: str) -> str:
    if not board.begun:
        return "Not yet begun"
    if board.winner is None:
        return f"Still being fought in {turn_word} {board.turn}"
    result = "A draw" if board.winner == DRAW else f"Victory for {board.winner}"
    return f"{result} in {turn_word} {board.turn}"


def _aims(board: Board, turn_word: str) -> list[tuple[str, str, str, str]]:
    """Whose each objective is, what it asks, what it gives, and how it stands."""
    return [
        (each.side or "Anyone", task(each, board, turn_word), reward(each, turn_word), outcome(board, number))
        for number, each in enumerate(board.field.objectives)
    ]


def _icons(board: Board) -> tuple[list[str], dict[str, int]]:
    """A picture of each distinct counter as it first stood, and which of them each piece has."""
    icons: list[str] = []
    by_look: dict[Appearance, int] = {}
    by_name = {}
    for piece in board.pieces.values():
        fresh = replace(piece, hp=piece.max_hp, state="steady", conditions=())
        look = appearance_of(board.field, fresh, board.pieces)._replace(facing=0)
        if look not in by_look:
            by_look[look] = len(icons)
            icons.append(_data_url(piece_icon(board, fresh, 80), "PNG"))
        by_name[piece.name] = by_look[look]
    return icons, by_name


def _data_url(surface: Surface, kind: str) -> str:
    return f"data:image/{kind.lower()};base64,{base64.b64encode(encoded(surface, kind, quality=76)).decode()}"
