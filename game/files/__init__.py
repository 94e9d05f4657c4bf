"""Scenarios, saves, orders, creatures and maps, as they are read and written."""
