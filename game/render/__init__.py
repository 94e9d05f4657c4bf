"""Pictures of a board, for the window and for export alike. Nothing here needs a display."""
