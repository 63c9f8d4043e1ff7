"""The start screen, and the ways from it into a campaign."""
