"""What to buy, how to cut it, and where to start laying."""
