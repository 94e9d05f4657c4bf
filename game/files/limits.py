"""Every limit on input. Each is far above real use; docs/files.md states them, and a test holds it to that."""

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
WAYPOINTS = 1_000
SPELLS = 200
TURNS = 100_000

NUMBER = 1_000_000_000
"""Any number that has no limit of its own."""

NAME_LENGTH = 200
TEXT_LENGTH = 20_000
PATH_LENGTH = 1_000
PICTURE_PIXELS = 80_000_000

PROBLEMS = 500
"""How many are reported at once."""
