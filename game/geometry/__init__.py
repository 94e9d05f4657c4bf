"""Footprints, sweeps, arcs, paths and sight, in inches. No rules live here."""
