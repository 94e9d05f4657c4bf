"""What creatures cost in points, and quick skirmishes between armies of equal cost."""
