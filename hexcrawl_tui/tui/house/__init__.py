"""House rules, on screen."""
