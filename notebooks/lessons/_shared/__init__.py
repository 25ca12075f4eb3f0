"""What a few lessons share, and nothing else needs."""
