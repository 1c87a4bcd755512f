"""What every layer shares: messages, limits, positions, references, addresses and key names."""
