"""Travel to a far hex: the route that the party would pick, and the next action on the way."""
