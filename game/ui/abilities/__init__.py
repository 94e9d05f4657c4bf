"""The forms for a spell, an ability or a condition, which the editor and the battle share."""
