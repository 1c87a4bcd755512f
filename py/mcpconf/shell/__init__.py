"""Command lines: what one starts, and how to write one for a shell."""
