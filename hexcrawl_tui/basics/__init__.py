"""Dice, tables, hexes, words and errors. Everything else is built on these."""
