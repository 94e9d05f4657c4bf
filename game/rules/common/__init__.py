"""The chapters that both games share."""
