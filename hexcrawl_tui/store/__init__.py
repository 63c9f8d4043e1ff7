"""The one open game: inputs go in, subscribers are told, and it is saved."""
