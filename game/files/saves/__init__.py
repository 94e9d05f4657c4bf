"""A battle as one JSON file."""

from game.files.saves.reading import load_save
from game.files.saves.writing import SUFFIX, Encoder, Snapshot, save_battle, saves_folder

__all__ = ["SUFFIX", "Encoder", "Snapshot", "load_save", "save_battle", "saves_folder"]
