"""Factions' clocks, people, bands and threads, and how the party learns of their changes."""
