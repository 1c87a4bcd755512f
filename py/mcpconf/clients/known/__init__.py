"""One module per client, named after its id and holding a `CLIENT`."""
