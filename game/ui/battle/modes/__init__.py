"""What the pointer and the bottom bar do, by what the battle is waiting for."""
