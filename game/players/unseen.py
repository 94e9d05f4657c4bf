"""How a computer player deals with secrets: it lies in wait while hidden, and searches when it knows of no enemy."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, pairwise

import shapely
from shapely import Polygon

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Cast, Declare, End, MakeAttack, Move, Open, Order, Use
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.outlines import points_of
from game.geometry.shapes import TOLERANCE_IN, Point, Pose, between
from game.planning import approach
from game.planning.doors import spots_before
from game.planning.targets import Targets
from game.players.doors import passable_doors, with_open
from game.players.long_routes import long_routes_of
from game.players.move_builder import MoveBuilder
from game.players.neighbours import neighbours
from game.players.offers import offered, usual
from game.players.tactician.missions import is_hunted, mission_of, plays_for_time
from game.rules.common import doors, fog
from game.rules.common.doors import Door
from game.rules.common.moves import course

Choose = Callable[[Board], Order]

# A long throw that would hardly ever hit is no reason to give up a hiding place.
_WORTH_SHOWING_FOR = 0.2
_MOST_ENEMIES = 3
_MOST_LEADS = 12
# How far into a room it goes, in multiples of the distance from the door to a place against it.
_DEPTHS = (4, 2, 1)
_PLACES_ACROSS = 3
_TRAIL_TURNS = 3
_HOMES = {"north": (0.5, 0.0), "south": (0.5, 1.0), "west": (0.0, 0.5), "east": (1.0, 0.5)}
_UNKNOWN_ENEMY = "the unknown enemy"


def from_hiding(rules: Ruleset, board: Board, decision: Decision, choose: Choose) -> Order:
    """A hidden piece stays where it is until it can strike."""
    piece = board.pieces[decision.piece]
    if decision.reaction or not offered(decision, End):
        return choose(board)
    order = choose(board) if neighbours(board, piece, 1).enemies else End(piece.name)
    if isinstance(order, Cast | Use) and _harms_an_enemy(rules, board, piece, order):
        return order
    if piece.name in decision.movers:
        if isinstance(order, Move) and _strikes_after(rules, board, piece, order):
            return order
        if not _best_attack(rules, board, piece):
            enemies = neighbours(board, piece, _MOST_ENEMIES).enemies
            moves = (approach(rules, board, piece, each) for each in enemies if _may_get_at(rules, board, piece, each))
            return next((move for move in moves if move and move.path), End(piece.name))
    attack = _best_attack(rules, board, piece) if piece.name in decision.attackers else None
    return (order if isinstance(order, MakeAttack) else attack) if attack else End(piece.name)


def must_search(rules: Ruleset, board: Board, piece: Piece) -> bool:
    """False where the objectives give it ground to go to, or a reason to stay where it is."""
    # A way out of its own is no use to a side that has too few left to take it.
    areas = (each for each in board.field.objectives if each.outline)
    has_areas = any(
        each.kind != "escape" or each.side != piece.side or mission_of(rules, board, piece) for each in areas
    )
    return not (has_areas or plays_for_time(board, piece) or is_hunted(board, piece))


def searching(rules: Ruleset, board: Board, decision: Decision, choose: Choose) -> Order:
    """With no enemy known, the player is shown a harmless one where the side means to look, and moves toward it."""
    piece = board.pieces[decision.piece]
    if declarations := offered(decision, Declare):
        return next((each for each in declarations if each.move == "move"), declarations[0])
    closed = passable_doors(board, piece)
    if at_hand := [order for order in offered(decision, Open) if any(door.name == order.door for door in closed)]:
        return at_hand[0]
    if piece.name in decision.movers and (inside := _inside_the_door(board, piece)):
        return _straight_toward(rules, board, decision, piece, inside)
    foe_side = next((side for side, team in board.field.teams.items() if team != board.field.teams[piece.side]), None)
    if not (foe_side and piece.name in (*decision.movers, *decision.attackers)):
        return choose(board)
    if not (place := _lead(board, piece, closed) or _place_to_search(rules, board, piece)):
        return choose(board)
    creature = replace(piece.creature, routines=(), abilities=())
    lure = Piece(_UNKNOWN_ENEMY, foe_side, piece.kind, creature, Pose(*place), piece.counter_in, piece.hp, piece.max_hp)
    order = choose(board.with_piece(lure))
    if isinstance(order, Move | Open) or (isinstance(order, MakeAttack) and order.target != _UNKNOWN_ENEMY):
        return order
    return _straight_toward(rules, board, decision, piece, place) if piece.name in decision.movers else usual(decision)


def _lead(board: Board, piece: Piece, closed: list[Door]) -> Point | None:
    """Where an enemy was seen lately, or else the far side of a door that the team has not looked behind."""
    if fog.is_on(board):
        team = board.field.teams[piece.side]
        fresh = (mark.pose.at for mark in fog.last_seen(board, team) if board.turn - mark.turn <= _TRAIL_TURNS)
        if trail := [at for at in fresh if not fog.view(board, team).intersects(shapely.Point(at))]:
            return min(trail, key=lambda at: math.dist(at, piece.at))
        explored = fog.explored(board, team)
        ways = [*closed, *(door for door in doors.doors_of(board) if door.terrain.open)]
        spots = [at for door in ways for at in spots_before(piece, door) if not explored.intersects(shapely.Point(at))]
    else:
        spots = [at for door in closed for at in _far_side(piece, door)]
    routes = long_routes_of(with_open(board, closed))
    goals = (piece.square.moved(at) for at in sorted(spots, key=lambda at: math.dist(at, piece.at)))
    free = islice((goal for goal in goals if not routes.course.blocker(goal)), _MOST_LEADS)
    return next((goal.at for goal in free if routes.between(piece.square, goal)), None)


def _inside_the_door(board: Board, piece: Piece) -> Point | None:
    """A few steps beyond the door that it has just opened, since a room's corners cannot be seen from outside."""
    for door in doors.doors_of(board) if doors.used_one_lately(board, piece) else ():
        if door.terrain.open and door.area.dwithin(piece.square.polygon, 1.5 * piece.counter_in):
            middle, way = points_of(door.area.centroid)[0], course(board, piece)
            spots = (between(middle, _far_side(piece, door)[0], steps) for steps in _DEPTHS)
            return next((at for at in spots if not way.blocker(piece.square.moved(at))), None)
    return None


def _far_side(piece: Piece, door: Door) -> list[Point]:
    """The places against the door's farther face, the middle one first."""
    spots = spots_before(piece, door)
    return spots[len(spots) // 2 :]


def _straight_toward(rules: Ruleset, board: Board, decision: Decision, piece: Piece, place: Point) -> Order:
    """For a piece that would sooner shoot at the place from afar, or wait before a web, and so never look."""
    builder = MoveBuilder(rules, board, piece, [piece.moved_to(Pose(*place))])
    move = builder.move(builder.onward(), place, Move(piece.name))
    return move.order if move and move.order.path else usual(decision)


def _place_to_search(rules: Ruleset, board: Board, piece: Piece) -> Point | None:
    """Woods, broken doors and parts of the table in turn, each for as long as it takes to get there from the last."""
    width_in, height_in = board.field.size
    steps = [(number + 0.5) / _PLACES_ACROSS for number in range(_PLACES_ACROSS)]
    woods = [
        Polygon(each.outline).representative_point().coords[0] for each in board.field.terrain if each.kind == "woods"
    ]
    places: list[Point] = [*((x, y) for x, y in woods), *((x * width_in, y * height_in) for x in steps for y in steps)]
    for door in (each for each in doors.doors_of(board) if each.terrain.state == "broken"):
        # Nobody opened it and stepped in. The places must not depend on where the piece is, or it would go to and fro.
        at_the_corner, middle = piece.moved_to(Pose(0, 0)), points_of(door.area.centroid)[0]
        places += [between(middle, _far_side(at_the_corner, door)[0], steps) for steps in (-_DEPTHS[0], _DEPTHS[0])]
    way = course(board, piece, lambda other: True)
    if not (places := [place for place in places if not way.blocker(piece.square.moved(place))]):
        return None
    tour = _tour(places, _HOMES[board.field.side(piece.side).home], board.field.size)
    speed_in = max(rules.mobility(board, piece.with_chits({})).attack_allowance_in, piece.counter_in)
    turns = [math.ceil(math.dist(*leg) / speed_in) + 1 for leg in pairwise(tour)]
    left = (board.turn - 1) % sum(turns)
    for place, needed in zip(tour[1:], turns, strict=True):
        if (left := left - needed) < 0 and math.dist(place, piece.at) > piece.counter_in:
            return place
    return None


def _tour(places: list[Point], home: Point, size: Point) -> list[Point]:
    """From the middle of the home edge, always on to the nearest place that is left."""
    tour, left = [(home[0] * size[0], home[1] * size[1])], set(places)
    while left:
        tour.append(min(left, key=lambda place: (math.dist(place, tour[-1]), place)))
        left.remove(tour[-1])
    return tour


def _best_attack(rules: Ruleset, board: Board, piece: Piece) -> MakeAttack | None:
    best = Targets(rules, board, piece).best
    likely = best and (not best.ranged or any(swing.hit_chance >= _WORTH_SHOWING_FOR for swing in best.swings))
    return best.order if best and likely else None


def _may_get_at(rules: Ruleset, board: Board, piece: Piece, enemy: Piece) -> bool:
    """False where the walls plainly keep it from a blow in this go. A search for one that fails is very dear."""
    if rules.range_in(board, piece):
        return True
    builder = MoveBuilder(rules, board, piece, [enemy])
    margin_in = (rules.reach_in(board, piece) or 0) + piece.counter_in + enemy.counter_in
    return not builder.cut_off and builder.route.length_in <= builder.attack_allowance_in + 2 * margin_in


def _strikes_after(rules: Ruleset, board: Board, piece: Piece, move: Move) -> bool:
    plan = rules.plan_move(board, move)
    moved = piece.moved_to(plan.path[-1])
    targets = Targets(rules, board.with_piece(moved), moved)
    in_time = plan.used_in <= rules.mobility(board, piece).attack_allowance_in + TOLERANCE_IN
    return in_time and any(targets.best_blow(enemy) for enemy in targets.legal)


def _harms_an_enemy(rules: Ruleset, board: Board, piece: Piece, order: Cast | Use) -> bool:
    caught = (board.pieces[name] for name, _ in rules.plan_aim(board, order).caught)
    return any(board.are_enemies(piece, other) for other in caught)
