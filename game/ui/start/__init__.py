"""The start screen, and the set-up before a battle."""
