"""What may be shown, to the GM or to the players. Secrets are kept back here and nowhere else."""
