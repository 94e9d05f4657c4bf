"""Miniatures seen from above, facing up. A soldier is about one unit across the shoulders."""

from collections.abc import Callable
from functools import lru_cache

from shapely import affinity

from game.geometry.shapes import Point, heading
from game.render.drawing.art import (
    Drawing,
    Part,
    mirrored,
    outlined,
    oval,
    polygon_of,
    rounded_box,
    star,
    taper,
    thick_line,
)
from game.render.pieces.troops import Troop
from game.render.theme import BLACK, THEME, WHITE, Color, mix

_STEEL: Color = (222, 228, 236)
_WOOD: Color = (222, 184, 124)
_DARK_WOOD: Color = (160, 112, 66)
_BONE: Color = (240, 234, 212)
_HORSE: Color = (176, 124, 80)


@lru_cache(maxsize=512)
def figure(troop: Troop, livery: Color, hero: bool = False) -> Drawing:
    """`livery` is the colour of its tunic, shield or saddlecloth. A hero on foot wears a cloak."""
    cloak = _cloak(livery) if hero and troop.body == "foot" else []
    return Drawing([*cloak, *_BODIES[troop.body](troop, livery)])


def _cloak(livery: Color) -> list[Part]:
    cloak = polygon_of((-0.42, 0), (0.42, 0), (0.56, 0.52), (0.26, 0.6), (0, 0.7), (-0.26, 0.6), (-0.56, 0.52))
    folds = mirrored(polygon_of((0.14, 0.2), (0.3, 0.58), (0.16, 0.62)))
    return [*outlined([(THEME.accent, cloak)]), (mix(THEME.accent, livery, 0.5), folds)]


def _weapon(weapon: str, skin: Color) -> list[Part]:
    """Held in a right hand at (0.38, -0.26), or in both hands for a bow."""
    arms: list[Part]
    match weapon:
        case "spear" | "pike":
            tip = -1.3 if weapon == "pike" else -1.0
            point = polygon_of((0.38, tip), (0.47, tip + 0.24), (0.38, tip + 0.32), (0.29, tip + 0.24))
            arms = [(_WOOD, thick_line(0.075, (0.38, 0.36), (0.38, tip + 0.3))), (_STEEL, point)]
        case "sword":
            blade = polygon_of((0.32, -0.36), (0.27, -0.84), (0.32, -0.98), (0.4, -0.85), (0.44, -0.37))
            arms = [(_STEEL, blade), (THEME.accent, thick_line(0.06, (0.24, -0.37), (0.51, -0.39)))]
        case "axe":
            head = polygon_of((0.38, -0.78), (0.16, -0.92), (0.08, -0.7), (0.16, -0.48), (0.38, -0.62))
            arms = [(_WOOD, thick_line(0.08, (0.38, -0.1), (0.38, -0.86))), (_STEEL, head)]
        case "club":
            shaft = taper((0.38, -0.18, 0.045), (0.36, -0.5, 0.075), (0.32, -0.74, 0.12))
            arms = [(_STEEL, star(7, 0.19, 0.1, (0.32, -0.72))), (_DARK_WOOD, shaft)]
        case "staff":
            arms = [(_DARK_WOOD, thick_line(0.07, (0.44, 0.3), (0.34, -0.7))), (THEME.measure, oval(0.33, -0.78, 0.12))]
        case "bow":
            stave = thick_line(
                0.085, (-0.48, -0.36), (-0.33, -0.56), (-0.12, -0.66), (0.12, -0.66), (0.33, -0.56), (0.48, -0.36)
            )
            string = (_BONE, thick_line(0.025, (-0.47, -0.36), (0, -0.22), (0.47, -0.36)))
            arrow = thick_line(0.04, (0, -0.2), (0, -0.8)) | polygon_of((0, -0.96), (0.07, -0.78), (-0.07, -0.78))
            return [
                string,
                *outlined(
                    [(skin, thick_line(0.13, (-0.3, -0.1), (-0.08, -0.56))), (_WOOD, stave), (_STEEL, arrow)], 0.03
                ),
            ]
        case "crossbow":
            prod = thick_line(0.08, (-0.38, -0.54), (-0.18, -0.68), (0.18, -0.68), (0.38, -0.54))
            hands = mirrored(thick_line(0.13, (0.32, -0.1), (0.08, -0.4)))
            return outlined([(skin, hands), (_STEEL, prod), (_WOOD, thick_line(0.11, (0, -0.2), (0, -0.8)))], 0.03)
        case _:
            claws = mirrored(star(3, 0.17, 0.06, (0.33, -0.56)))
            return outlined([(_BONE, claws), (skin, mirrored(taper((0.36, -0.05, 0.11), (0.34, -0.48, 0.085))))])
    return outlined([*arms, (skin, oval(0.38, -0.26, 0.085))], 0.032)


def _foot(troop: Troop, livery: Color) -> list[Part]:
    head = _STEEL if troop.human and troop.weapon not in ("bow", "staff", "") else troop.skin
    parts = _weapon(troop.weapon, troop.skin)
    parts += [*outlined([(livery, oval(0, 0.03, 0.44, 0.26))]), (mix(livery, BLACK, 0.22), oval(0, 0.13, 0.32, 0.15))]
    if troop.weapon in ("spear", "sword", "axe"):
        shield = affinity.rotate(oval(-0.26, -0.3, 0.27, 0.1), -24)
        parts += [*outlined([(THEME.paper, shield)], 0.035), (livery, affinity.scale(shield, 0.4, 0.9))]
    if troop.weapon == "staff":
        return [
            *parts,
            *outlined(
                [
                    (_BONE, oval(0, -0.26, 0.1, 0.14)),
                    (mix(livery, BLACK, 0.3), oval(0, 0, 0.27)),
                    (THEME.accent, oval(0, 0, 0.165)),
                    (livery, taper((0, 0, 0.11), (0.05, 0.3, 0.02))),
                ],
                0.025,
            ),
        ]
    if not troop.human:
        parts += outlined([(head, mirrored(polygon_of((0.14, -0.1), (0.36, 0.04), (0.16, 0.08))))], 0.025)
    return [*parts, *_head(head, (0, -0.02), 0.21)]


def _head(color: Color, at: Point, radius: float) -> list[Part]:
    x, y = at
    shine = oval(x - radius * 0.14, y - radius * 0.18, radius * 0.74)
    return [*outlined([(mix(color, BLACK, 0.2), oval(x, y, radius))], 0.035), (color, shine)]


def _giant(troop: Troop, livery: Color) -> list[Part]:
    fist = outlined([(troop.skin, taper((-0.38, 0, 0.13), (-0.42, -0.24, 0.1), (-0.33, -0.4, 0.11)))])
    shoulders = oval(0, 0.08, 0.4, 0.3) | mirrored(oval(0.32, 0, 0.19))
    back = shoulders - affinity.translate(shoulders, -0.03, -0.09)
    mantle = affinity.scale(star(13, 0.4, 0.33, (0, 0.1)), 1, 0.8) & rounded_box(-1, -0.1, 1, 1)
    parts = [*(fist if troop.weapon else []), *_weapon(troop.weapon, troop.skin), *outlined([(troop.skin, shoulders)])]
    parts += [(mix(troop.skin, BLACK, 0.2), back), *outlined([(livery, mantle)], 0.022)]
    parts.append((mix(livery, BLACK, 0.22), mantle - affinity.translate(mantle, 0, -0.1)))
    face = outlined([(troop.skin, oval(0, -0.31, 0.045, 0.06) | mirrored(oval(0.18, -0.12, 0.05)))], 0.025)
    hair = (mix(troop.skin, BLACK, 0.62), star(9, 0.15, 0.11, (0, -0.07)))
    return [*parts, *face, *_head(troop.skin, (0, -0.13), 0.18), hair]


def _skeleton(troop: Troop, livery: Color) -> list[Part]:
    ribs = [
        (_BONE, thick_line(0.07, (-reach, y - 0.05), (0, y), (reach, y - 0.05)))
        for reach, y in ((0.2, 0.33), (0.3, 0.2), (0.38, 0.05))
    ]
    arms = (_BONE, mirrored(thick_line(0.07, (0.38, 0), (0.38, -0.24))))
    skull = oval(0, -0.08, 0.21) | rounded_box(-0.12, -0.36, 0.12, -0.1, 0.04)
    bones = outlined([(livery, oval(0, 0.16, 0.3, 0.2)), arms, *ribs, (_BONE, skull)], 0.03)
    return [*_weapon(troop.weapon, _BONE), *bones, (THEME.ink, mirrored(oval(0.085, -0.15, 0.058)))]


def _rider(troop: Troop, livery: Color) -> list[Part]:
    horse = taper((0, 0.5, 0.23), (0, -0.16, 0.22), (0, -0.5, 0.11), (0, -0.66, 0.125), (0, -0.9, 0.07))
    tail = (mix(_HORSE, BLACK, 0.55), taper((0, 0.7, 0.05), (0.03, 0.84, 0.075), (0, 0.98, 0.02)))
    mane = (mix(_HORSE, BLACK, 0.6), thick_line(0.07, (0, -0.62), (0, -0.26)))
    mount = [*outlined([tail, (_HORSE, horse), (THEME.paper, rounded_box(-0.28, -0.14, 0.28, 0.46, 0.08))]), mane]
    rider = _foot(troop._replace(weapon="pike" if troop.weapon == "spear" else troop.weapon or "sword"), livery)
    return [*mount, *((color, affinity.affine_transform(shape, (0.82, 0, 0, 0.82, 0, 0.1))) for color, shape in rider)]


def _beast(troop: Troop, _livery: Color) -> list[Part]:
    dark = mix(troop.skin, BLACK, 0.3)
    legs = mirrored(
        thick_line(0.13, (0.16, -0.14), (0.3, -0.42)) | thick_line(0.14, (0.16, 0.36), (0.32, 0.44), (0.3, 0.62))
    )
    tail = taper((0, 0.55, 0.06), (0.08, 0.78, 0.075), (0.2, 0.94, 0.02))
    body = taper((0, 0.38, 0.22), (0, 0.12, 0.19), (0, -0.16, 0.25))
    head = taper((0, -0.48, 0.18), (0, -0.66, 0.095), (0, -0.8, 0.06)) | mirrored(
        polygon_of((0.08, -0.5), (0.25, -0.32), (0.2, -0.54))
    )
    parts = outlined([(dark, legs), (dark, tail), (troop.skin, body), (mix(troop.skin, WHITE, 0.2), head)])
    return [*parts, (dark, taper((0, -0.2, 0.08), (0, 0.48, 0.04))), (THEME.ink, mirrored(oval(0.075, -0.58, 0.028)))]


def _dragon(troop: Troop, _livery: Color) -> list[Part]:
    wrist, tips = (0.3, -0.34), ((0.66, -0.12), (0.54, 0.14), (0.33, 0.24))
    wing = polygon_of(
        (0.05, -0.14),
        wrist,
        (0.5, -0.28),
        tips[0],
        (0.51, -0.04),
        tips[1],
        (0.39, 0.09),
        tips[2],
        (0.2, 0.11),
        (0.05, 0.16),
    )
    body = taper(
        (0, -0.7, 0.03),
        (0, -0.56, 0.08),
        (0, -0.42, 0.045),
        (0, -0.08, 0.115),
        (0, 0.2, 0.085),
        (0.04, 0.42, 0.045),
        (0.16, 0.56, 0.028),
        (0.3, 0.58, 0.012),
    )
    horns = mirrored(polygon_of((0.03, -0.56), (0.15, -0.42), (0.08, -0.58)))
    dark = mix(troop.skin, BLACK, 0.4)
    fingers = [(dark, mirrored(thick_line(0.022, (0.06, -0.12), wrist, tip))) for tip in tips]
    spine = (dark, thick_line(0.03, (0, -0.4), (0, 0.2), (0.04, 0.42)))
    wings = outlined([(mix(troop.skin, WHITE, 0.3), mirrored(wing))], 0.022)
    return [*wings, *fingers, *outlined([(_BONE, horns), (troop.skin, body)], 0.022), spine]


def _bird(troop: Troop, _livery: Color) -> list[Part]:
    wing = polygon_of(
        (0.05, -0.18),
        (0.3, -0.32),
        (0.66, -0.2),
        (0.54, -0.13),
        (0.6, -0.06),
        (0.46, -0.04),
        (0.48, 0.06),
        (0.34, 0.03),
        (0.3, 0.14),
        (0.05, 0.1),
    )
    tail = polygon_of((0, 0.1), (0.16, 0.48), (0, 0.54), (-0.16, 0.48))
    beak = polygon_of((0, -0.58), (0.05, -0.42), (-0.05, -0.42))
    dark = mix(troop.skin, BLACK, 0.2)
    body = taper((0, -0.2, 0.08), (0, -0.05, 0.12), (0, 0.22, 0.06))
    return outlined(
        [
            (dark, tail),
            (troop.skin, mirrored(wing)),
            (THEME.accent, beak),
            (dark, body),
            (_BONE, oval(0, -0.35, 0.085, 0.1)),
        ],
        0.022,
    )


def _spider(troop: Troop, livery: Color) -> list[Part]:
    knees = (
        ((0.22, -0.42), (0.2, -0.66)),
        ((0.36, -0.26), (0.5, -0.4)),
        ((0.38, 0), (0.54, 0.12)),
        ((0.32, 0.2), (0.42, 0.54)),
    )
    legs = [(mix(troop.skin, WHITE, 0.3), mirrored(thick_line(0.055, (0.05, -0.12), *leg))) for leg in knees]
    parts = outlined([*legs, (troop.skin, oval(0, 0.24, 0.22, 0.28)), (troop.skin, oval(0, -0.17, 0.15, 0.17))], 0.028)
    return [*parts, (livery, star(2, 0.17, 0.09, (0, 0.24)))]


def _serpent(troop: Troop, _livery: Color) -> list[Part]:
    spine = (
        (0, -0.52, 0.08),
        (0.16, -0.34, 0.1),
        (0.12, -0.16, 0.11),
        (-0.16, 0.02, 0.115),
        (-0.18, 0.22, 0.11),
        (0.12, 0.4, 0.09),
        (0.16, 0.58, 0.06),
        (-0.04, 0.8, 0.02),
    )
    parts = outlined([(troop.skin, taper(*spine) | taper((-0.02, -0.6, 0.14), (-0.04, -0.78, 0.06)))])
    return [*parts, *((mix(troop.skin, BLACK, 0.4), oval(x, y, radius * 0.5)) for x, y, radius in spine[1:-1])]


def _blob(troop: Troop, _livery: Color) -> list[Part]:
    body = oval(0, 0, 0.3)
    for angle in range(10, 360, 51):
        (x, y), (tip_x, tip_y) = heading(angle), heading(angle + 28)
        body |= taper((x * 0.2, y * 0.2, 0.13), (x * 0.38, y * 0.38, 0.075), (tip_x * 0.5, tip_y * 0.5, 0.03))
    glint = (mix(troop.skin, WHITE, 0.35), oval(-0.03, -0.02, 0.2))
    return [*outlined([(troop.skin, body)], 0.03), glint, (THEME.ink, mirrored(oval(0.085, -0.12, 0.04)))]


def _tree(troop: Troop, _livery: Color) -> list[Part]:
    boughs = taper((0.2, 0, 0.11), (0.44, -0.2, 0.08), (0.36, -0.5, 0.05))
    twigs = thick_line(0.05, (0.22, -0.64), (0.36, -0.48), (0.48, -0.66)) | thick_line(
        0.05, (0.36, -0.48), (0.35, -0.7)
    )
    clumps = ((0, 0.3, 0.22), (-0.26, 0.16, 0.2), (0.26, 0.16, 0.2), (-0.13, -0.02, 0.2), (0.14, 0, 0.2))
    parts = outlined([(_DARK_WOOD, mirrored(boughs | twigs)), (_WOOD, oval(0, -0.2, 0.15, 0.17))], 0.028)
    for x, y, radius in clumps:
        parts += outlined([(mix(troop.skin, BLACK, 0.22), oval(x, y, radius))], 0.022)
        parts.append((troop.skin, oval(x - 0.03, y - 0.04, radius * 0.7)))
    return [*parts, (THEME.ink, mirrored(oval(0.06, -0.29, 0.028)))]


def _swarm(troop: Troop, _livery: Color) -> list[Part]:
    spots = ((0, -0.42), (-0.32, -0.24), (0.3, -0.2), (-0.02, -0.02), (-0.36, 0.16), (0.34, 0.2), (-0.04, 0.38))
    motes = [affinity.rotate(oval(x, y, 0.07, 0.13), 70 * x + 40 * y) for x, y in spots]
    return outlined([(mix(troop.skin, WHITE, 0.2), mote) for mote in motes], 0.03)


_BODIES: dict[str, Callable[[Troop, Color], list[Part]]] = {
    "foot": _foot,
    "giant": _giant,
    "skeleton": _skeleton,
    "rider": _rider,
    "beast": _beast,
    "dragon": _dragon,
    "bird": _bird,
    "spider": _spider,
    "serpent": _serpent,
    "blob": _blob,
    "tree": _tree,
    "swarm": _swarm,
}
