"""The general-purpose dialogs that all others are made from: forms, pages and pickers."""
