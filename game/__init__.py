"""Musterfield: a gridless tabletop miniatures simulator that referees the battle."""

__version__ = "0.1.0"
