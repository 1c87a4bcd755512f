"""Keys and values of text that no reader vouches for."""
