"""A server's card: where it comes from, what it is given, and how to test it. It is built only when asked for."""
