"""The play screen, and what its keys do."""
