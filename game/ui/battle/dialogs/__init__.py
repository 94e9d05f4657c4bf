"""The forms and messages of a battle."""
