"""What mcpconf refuses to go past. docs/privacy-and-limits.md states these for users."""

MAX_BYTES = 10_000_000
MAX_DEPTH = 100
MAX_SERVERS = 50_000
# In one list or table of a server, such as its arguments.
MAX_ITEMS = 1_000
# The YAML parser is many times slower than the other two.
MAX_YAML_NODES = 100_000
MAX_ALIAS_NODES = 50_000
MAX_SLIPS = 50_000
# Each is one more reading of the file.
MAX_ADDED = 100
# In bytes, for the snippet of an `#add=` link.
MAX_LINKED = 8_000
MAX_FINDINGS = 1_000

# In characters: one command, one link, or one value of a registry file.
MAX_FORM = 100_000
MAX_LOG_LINES = 500_000
# With no app named, a file past one of these is not read again for each app, and its outcome is "depends".
MAX_COMPARED_SERVERS = 100
MAX_COMPARED_CHARACTERS = 200_000
