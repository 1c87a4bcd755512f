"""The one exception of the public interface."""


class RefusedError(ValueError):
    """The text cannot be converted, added to, redacted or diagnosed as it is. The message says why."""
