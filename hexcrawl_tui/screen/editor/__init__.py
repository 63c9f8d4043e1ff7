"""The map editor: its screen and panels, its tools, and the commands that its keys run."""
