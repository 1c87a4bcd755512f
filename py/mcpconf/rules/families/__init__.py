"""One module per family, with a `check` of one server, a `check_file`, or both. None imports another."""
