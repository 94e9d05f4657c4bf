"""The start screen, the set-up before a battle, and the settings."""
