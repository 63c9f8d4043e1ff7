"""Everything that reads or writes a file, and the names of those in a campaign's folder."""

CAMPAIGN = "campaign.toml"
STOCK = "stock.jsonl"
