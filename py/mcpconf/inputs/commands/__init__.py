"""`mcp add` lines: what the client makes of one, what was meant by it, and how to write one."""
