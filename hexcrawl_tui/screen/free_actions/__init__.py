"""Dialogs for what can be done at any moment of play: dice, rulings, notes, rumours and so on."""
