"""The ASCII hex map, as runs of text with named inks. The screen and the text export share it."""
