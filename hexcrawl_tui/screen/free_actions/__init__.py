"""What is done at the table, at any moment: dice, the oracle, rulings, notes and finding."""
