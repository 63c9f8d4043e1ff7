"""Writes maps, journals, keys and checklists as files for other programs and for print."""
