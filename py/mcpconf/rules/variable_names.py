"""Lets a command that repairs several files keep their variables apart."""

from mcpconf.rules.families.credentials import variables_in_use

__all__ = ["variables_in_use"]
