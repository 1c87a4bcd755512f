class RefusedError(ValueError):
    """`convert` was given a config with errors, or `redact` a text past the size limit. The message says which."""
