"""Changes to a config: repair, addition and conversion."""
