"""Run tabletop hexcrawls in the terminal."""
