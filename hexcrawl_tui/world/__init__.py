"""What there is: the campaign that the GM prepared, the state of play, and what generates land."""
