"""One attack before it is rolled, and what criticals, traps and oil add to it."""
