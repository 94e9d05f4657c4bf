"""A figure's own state: its numbers, initiative, saves, injuries and morale."""
