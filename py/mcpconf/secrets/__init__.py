"""Finds likely secrets by their name, shape or randomness. What is masked is decided in `masking/`."""
