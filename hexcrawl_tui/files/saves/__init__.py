"""The saved game: its state, journal and history."""
