"""JSON: a fast reader for clean text, a recovering one for the rest, and an editor."""
