"""The files that the GM writes: reading, checking and creating them."""
