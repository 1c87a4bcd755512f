"""TOML: tomli gives the values, a locator their positions."""
