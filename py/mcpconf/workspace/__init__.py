"""What only shows when a config is set beside others, or beside what its project allows."""
