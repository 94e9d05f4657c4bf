"""Counters, their miniatures and their names."""
