"""The editor without its screens. Each edit checks its input and returns a list of `Change`s."""
