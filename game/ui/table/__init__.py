"""The pointer tools that the battle and the editor share: pan, zoom, pick, snap, turn, measure and carry."""
