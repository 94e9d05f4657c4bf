"""Readers of pasted stat blocks, one for each family of games."""
