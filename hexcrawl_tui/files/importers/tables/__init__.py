"""What the table importers share. Each makes drafts, and a `Batch` finishes them as tables."""
