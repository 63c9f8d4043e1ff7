"""The editor without its screens: edits as changes to data, and changes as patches to text."""
