"""Creatures: their figures, and the bestiary in which they are found by name."""

from hexcrawl_tui.world.creatures.bestiary import Bestiary, Mention
from hexcrawl_tui.world.creatures.creature import Attack, Creature

__all__ = ["Attack", "Bestiary", "Creature", "Mention"]
