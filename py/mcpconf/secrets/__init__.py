"""Finds likely secrets and masks them. Whatever is shown of a config passes through `Masks`."""

from mcpconf.base.hints import is_secret_name
from mcpconf.secrets.literals import MASK
from mcpconf.secrets.masks import Masks, Secret

__all__ = ["MASK", "Masks", "Secret", "is_secret_name"]
