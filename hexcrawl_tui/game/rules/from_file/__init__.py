"""Rule sets that are written as TOML files: the shipped ones, and a campaign's own."""
