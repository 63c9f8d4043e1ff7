"""Makes places from a seed: features, settlements, regions and islands."""
