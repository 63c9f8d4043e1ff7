"""The parts of the play screen. Each draws lines from the desk, and repaints those that change."""
