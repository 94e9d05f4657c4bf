"""The mass battle: units as square counters, with characters acting between them."""
