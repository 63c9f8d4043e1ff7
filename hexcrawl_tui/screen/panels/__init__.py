"""The parts of the full screens. Each is bound to its screen, and repaints the rows that change."""
