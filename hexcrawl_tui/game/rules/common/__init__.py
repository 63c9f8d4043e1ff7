"""The rules that every rule set shares, and the interface that each fills in."""
