"""A registry's server.json, as the servers that its packages and remotes give."""
