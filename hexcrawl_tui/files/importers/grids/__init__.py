"""Rows and columns, as Markdown, spreadsheets and pasted text all give them.

A format makes a `CellGrid` (`grid`), whose cells are read by `headings` and `ranges`. Only
`reshape` and `to_tables` make random tables of it.
"""
