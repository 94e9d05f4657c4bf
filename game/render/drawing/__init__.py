"""Polygons, lines, text and caches, which know nothing of the table."""
