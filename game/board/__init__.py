"""The frozen board, what stands on it, and the events that change it."""
