"""The pages of factions, people, bands, threads and hexes, and the forms that edit them."""
