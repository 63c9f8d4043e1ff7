"""What happens if the party heads for a hex: the journey, played many times on copies."""
