"""The end of a battle: by an objective, by the last team standing, or at the turn limit."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction

from game.board.board import DRAW, Board
from game.board.chits import Count, chit, chit_family
from game.board.events import PlayedOn, Won
from game.board.piece import Piece
from game.board.progress import score
from game.engine.play import Play
from game.engine.refusal import Refusal
from game.rules.common import objectives
from game.rules.common.conditions import marked

_STARTED_WITH = chit_family("started with", Count)
_SHARES = ". Starting hit points"
_AWAY = ("reserve", "escaped")
_UNCOUNTED = chit("uncounted")
"""The chit of a piece that has not been on the table since the battle began."""


def count_in(play: Play, name: str | None = None) -> None:
    """Adds one piece's hit points, or everyone's, to what its side is judged against at the turn limit.

    A piece that is neither on the table nor in reserve is counted when it first comes on.
    """
    brought: Counter[str] = Counter()
    for piece in [play[name]] if name else play.board.pieces.values():
        play.lay(piece.name, {_UNCOUNTED: None if _counts(piece) else True})
        if _counts(piece):
            brought[f"{_STARTED_WITH} {piece.side}"] += max(piece.hp, 0)
    play.lay(None, {chit: int(play.board.chits.get(chit, 0)) + hp for chit, hp in brought.items()})


def count_in_if_back(play: Play, name: str) -> None:
    """Counts a piece that has come onto the table for the first time."""
    if play[name].has(_UNCOUNTED):
        count_in(play, name)


def judge_objectives(play: Play, turn_word: str) -> bool:
    """Ends the battle if a team has achieved an objective that wins it. Returns whether the battle is over."""
    if play.board.field.objectives and not play.board.winner:
        objectives.judge_slaying(play)
        if not play.board.played_on and (deeds := objectives.winners(play.board, turn_word)):
            _compare(play, deeds, ", and ".join(f"{team} {deed}" for team, deed in deeds.items()))
    return bool(play.board.winner)


def judge(play: Play, turn_word: str, beaten: Collection[str] = ()) -> bool:
    """Also ends it if one team or none is left. Sides in `beaten` are out although they have pieces."""
    if judge_objectives(play, turn_word) or play.board.played_on:
        return bool(play.board.winner)
    teams = _teams_standing(play.board, beaten)
    if len(teams) > 1:
        return False
    if away := [team for team in objectives.got_away(play.board) if team not in teams]:
        _compare(play, dict.fromkeys([*teams, *away], "got away"), f"{' and '.join(away)} got away")
    elif teams:
        _win(play, teams[0], "no enemy is left in the fight")
    else:
        call_draw(play, "nobody is left in the fight")
    return True


def end_turn(play: Play, turn_word: str, beaten: Collection[str] = ()) -> None:
    """Judges all that waits for the end of a turn: ground that is held, survival, and the turn limit."""
    teams, limit = _teams_standing(play.board, beaten), play.board.field.turn_limit
    objectives.end_turn(play, turn_word, teams)
    if not (judge(play, turn_word, beaten) or play.board.played_on) and limit is not None and play.board.turn >= limit:
        _compare(play, dict.fromkeys(teams, ""), f"{turn_word} {play.board.turn} was the last")


def declare_winner(play: Play, name: str) -> None:
    """`name` is a side or a team."""
    teams = play.board.field.teams
    if name not in teams and name not in teams.values():
        raise Refusal(f'There is no side called "{name}".', "victory")
    _win(play, teams.get(name, name), "the players agreed on it")


def _win(play: Play, team: str, reason: str) -> None:
    play.record(Won(team, text=f"{team} won: {reason}.", rule="victory"))


def _compare(play: Play, deeds: Mapping[str, str], occasion: str) -> None:
    """Settles the result among the teams in `deeds`, by points and then by their shares of hit points."""
    board, reason = play.board, occasion
    if len(deeds) == 1:
        ((team, deed),) = deeds.items()
        _win(play, team, f"it {deed}")
        return
    points = {team: score(board)[team] for team in deeds}
    best = [team for team in deeds if points[team] == max(points.values())]
    if any(each.points for each in board.field.objectives):
        reason += f". Points: {', '.join(f'{team} {each}' for team, each in points.items())}"
    if len(best) > 1:
        shares = {team: share_left(board, team) for team in best}
        best = [team for team, share in shares.items() if share == max(shares.values())]
        figures = ", ".join(f"{team} {float(share):.1%}" for team, share in shares.items())
        away = any(piece.state in _AWAY for piece in board.pieces.values())
        reason += f"{_SHARES} {'left' if away else 'still on the table'}: {figures}"
    if len(best) == 1:
        _win(play, best[0], reason)
    else:
        call_draw(play, reason)


def without_shares(line: str) -> str:
    """The line of a result, less any figures for the teams' shares of hit points."""
    opening, shares, _ = line.rpartition(_SHARES)
    return f"{opening}. It went by the shares of hit points." if shares else line


def felled_sides(board: Board, goes_to_come: Callable[[Piece], int]) -> list[str]:
    """Those with only felled pieces, none of which will be up within `goes_to_come`, by the end of the next turn."""
    helpless: Counter[str] = Counter()
    for piece in (board.pieces[name] for name in board.pieces.with_conditions):
        if piece.fighting and (felled := marked(piece, "felled")):
            in_time = felled.until_turn is not None and felled.until_turn <= board.turn + 1
            in_time = in_time or (felled.goes is not None and felled.goes <= goes_to_come(piece))
            helpless[piece.side] += not (piece.hp and (in_time or felled.escape))
    return [side for side, count in helpless.items() if count == board.pieces.fighting[side]]


def call_draw(play: Play, reason: str) -> None:
    play.record(Won(DRAW, text=f"A draw: {reason}.", rule="victory"))


def play_on(play: Play) -> None:
    if play.board.winner is None:
        raise Refusal("The battle has no result yet.", "victory")
    play.record(PlayedOn(text="The players played on.", rule="victory"))


def _teams_standing(board: Board, beaten: Collection[str]) -> list[str]:
    pieces, teams = board.pieces, []
    for side, team in board.field.teams.items():
        stands = pieces.fighting[side] and side not in beaten
        if team not in teams and (stands or any(pieces[name].side == side for name in pieces.reserves)):
            teams.append(team)
    return teams


def share_left(board: Board, team: str) -> Fraction:
    """Of the team's starting hit points, as they count at a turn limit."""
    sides = [side.name for side in board.field.sides if side.team == team]
    started = sum(int(board.chits.get(f"{_STARTED_WITH} {side}", 0)) for side in sides)
    left = sum(max(piece.hp, 0) for piece in board.pieces.values() if piece.side in sides and _counts(piece))
    return Fraction(left, max(1, started))


def _counts(piece: Piece) -> bool:
    return piece.on_table or piece.state in _AWAY
