"""Reads the maps and tables that GMs already own."""
