"""What the map importers share. Each fills a `MapDraft`, which becomes a campaign."""
