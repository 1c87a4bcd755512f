"""Install links: finding, reading and writing them."""
