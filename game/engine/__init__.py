"""Orders, prompts, dice and the match that runs a ruleset."""
