"""A battle as one JSON file."""

from game.files.saves.reading import load_save
from game.files.saves.writing import SUFFIX, Snapshot, save_battle, saves_folder, write_save

__all__ = ["SUFFIX", "Snapshot", "load_save", "save_battle", "saves_folder", "write_save"]
