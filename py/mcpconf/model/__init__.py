"""A text read as one client's file: the server model, what it grants, and edits to it."""
