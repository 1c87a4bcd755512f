"""One module per family, with a `check`, a `check_launch` or a `check_file`. None imports another."""
