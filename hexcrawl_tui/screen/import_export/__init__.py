"""The dialogs that import maps and tables, and export maps, keys and journals."""
