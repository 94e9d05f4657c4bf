"""Scenario files: the document, reading and writing it, and the board that it makes."""

from game.files.scenarios.document import BackgroundEntry, ObjectiveEntry, PieceEntry, Scenario, SideEntry, TerrainEntry
from game.files.scenarios.drafting import Draft, draft
from game.files.scenarios.faults import Fault
from game.files.scenarios.reading import built_in, load_draft, locate, read_scenario
from game.files.scenarios.writing import scenario_text, write_scenario

__all__ = [
    "BackgroundEntry",
    "Draft",
    "Fault",
    "ObjectiveEntry",
    "PieceEntry",
    "Scenario",
    "SideEntry",
    "TerrainEntry",
    "built_in",
    "draft",
    "load_draft",
    "locate",
    "read_scenario",
    "scenario_text",
    "write_scenario",
]
