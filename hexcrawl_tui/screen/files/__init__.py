"""Jobs that are not play: importing, exporting and forecasting."""
