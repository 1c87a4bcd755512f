"""Finds likely secrets and masks them. Whatever is shown of a config passes through `Masks`."""

from mcpconf.secrets.masks import Masks, Secret
from mcpconf.secrets.names import is_secret_name
from mcpconf.secrets.values import MASK

__all__ = ["MASK", "Masks", "Secret", "is_secret_name"]
