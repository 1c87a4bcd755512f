"""The servers, by kind. Each module lists its own in `SERVERS`."""
