"""The user's data folder, settings and themes."""
