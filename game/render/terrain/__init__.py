"""The table with nothing on it: grass, background picture and terrain."""
