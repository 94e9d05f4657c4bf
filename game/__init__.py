"""Musterfield: a gridless tabletop miniatures simulator that referees the battle."""
