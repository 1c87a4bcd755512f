"""Changes to a config, and their verifier: fix, add, edit, convert and sync."""
