"""The party sheet: a grid of the characters, their mounts and their stores."""
