"""One module per command, named as it is typed. Each has `declare(options)`, and `run(options, say)`."""
