"""Moves, alone or tied, and the attacks that they draw."""
