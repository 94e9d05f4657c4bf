"""The phases of a round, whose go it is, and what each figure is asked."""
