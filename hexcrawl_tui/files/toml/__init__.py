"""Reads TOML into typed data, and writes it back without disturbing comments or layout."""
