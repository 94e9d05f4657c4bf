"""Every limit on input. Each is far above real use; docs/files.md states them, and a test holds it to that."""

from game.board import bounds

SCENARIO_BYTES = 5_000_000
ORDERS_BYTES = 20_000_000
SAVE_BYTES = 200_000_000
CHART_BYTES = 200_000
NESTING = 32

TABLE_IN = 10_000
PIECES = 10_000
OWN_CREATURES = 5_000
TERRAIN_POINTS = 50_000
OUTLINE_POINTS = 5_000
TERRAIN_OVERLAPS = 100_000
WAYPOINTS = 1_000
SPELLS = 100
OBJECTIVES = 50
AREA_POINTS = 200
"""Corners of an objective or a deployment zone."""
COUNTER_IN = 20
TURNS = 100_000

NUMBER = bounds.ANY_NUMBER.most
"""Any number that has no limit of its own."""

NAME_LENGTH = 200
TEXT_LENGTH = 20_000
PATH_LENGTH = 1_000
PICTURE_PIXELS = 80_000_000

PROBLEMS = 500
"""How many are reported at once."""

# Creatures and maps
DICE = bounds.DICE_COUNT.most
DIE_SIDES = bounds.DIE_SIDES.most
DICE_BONUS = bounds.DICE_BONUS.most
DISTANCE_FT = bounds.FEET.most
ATTACK_LINE_LENGTH = 4_000
ROUTINES = 30
ROUTINE_ATTACKS = 100
MODIFIER = bounds.MODIFIER.most
PASTE_LENGTH = 200_000
PASTED_CREATURES = 50
PASTED_GROUP = 200
CREATURE_FILE_BYTES = 1_000_000
MAP_BYTES = 150_000_000
MAP_WALL_POINTS = 100_000
