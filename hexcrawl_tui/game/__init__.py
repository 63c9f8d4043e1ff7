"""How it is played: the engine, the rule sets, journeys, and what each side may see."""
