"""Attacks, spells and other actions: making them, and their odds."""
