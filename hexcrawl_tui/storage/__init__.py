"""Everything that reads or writes a campaign's folder, or the user's own."""
