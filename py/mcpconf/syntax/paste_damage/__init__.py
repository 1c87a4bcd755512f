"""Damage that pasting does to a whole text. Each kind is one slip, and the text is read once it is repaired."""
