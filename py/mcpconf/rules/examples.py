"""Builds the entries that rules give as examples."""


def entry(line: str, **env: str) -> dict[str, object]:
    """Make the entry of a command line whose words hold no space."""
    command, *args = line.split()
    return {"command": command} | ({"args": args} if args else {}) | ({"env": env} if env else {})


def container(options: str = "", arguments: str = "", **env: str) -> dict[str, object]:
    return entry(f"docker run -i --rm {options} example/notes:1.0 {arguments}", **env)
