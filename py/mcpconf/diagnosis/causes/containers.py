"""Docker does not start the server."""

from __future__ import annotations

from mcpconf.diagnosis.causes.kit import (
    Advice,
    Cause,
    _,
    hint,
    proof,
    rules,
    sign,
)

DOCKER_NOT_RUNNING = Cause(
    "docker-not-running",
    (_("Docker is installed, but it is not running."),),
    (
        proof(
            r"""
            cannot connect to (?:the docker daemon|podman)
            is the docker daemon running
            docker daemon is not running
            failed to connect to the docker api
            error during connect:
            for api route and version http://%2f%2f\.%2fpipe
            pipe/docker(?:_engine|desktop\w{0,20}):
            docker desktop is (?:not running|manually paused|unable to start)
            'docker' could not be found in this wsl
            """,
            "docker: Cannot connect to the Docker daemon at unix:///var/run/docker.sock.",
        ),
    ),
    (
        Advice(_("Open Docker Desktop, or start the Docker service, and wait until it is running.")),
        Advice(_("Type this and press Enter. It prints a table when Docker is ready."), ("docker", "ps")),
        Advice(_('Inside WSL, use "docker.exe" as the command, or turn on WSL integration in Docker.'), when="!macos"),
    ),
    explains=("path-not-found", "nothing-listening", "program-not-found"),
)

DOCKER_IMAGE_UNAVAILABLE = Cause(
    "docker-image-unavailable",
    (_("Docker could not fetch the server's image."),),
    (
        proof(
            r"""
            pull access denied
            manifest (?:for \S{1,200} not found|unknown)
            no matching manifest for
            from daemon: (?:head|get|error from registry|failed to resolve).{0,300}?(?:denied|unauthorized|not found)
            error response from daemon: (?:denied|unauthorized)
            no such image
            """,
            "docker: Error response from daemon: pull access denied for tides-mcp",
        ),
        hint(
            r"unable to find image '[^']{1,200}' locally(?![^\0]{0,300}?pulling from)",
            "Unable to find image 'tides-mcp:latest' locally",
        ),
    ),
    (
        Advice(_("Compare the image's name with the server's instructions. Some images must first be built by you.")),
        Advice(
            _("An expired login blocks even public images. For an image from ghcr.io, type this and press Enter."),
            ("docker", "logout", "ghcr.io"),
        ),
    ),
    rules("docker-variable-as-image repeated-program") + rules("placeholder joined-arguments", subject="package"),
    explains=("auth-rejected", "wrong-arguments", "permission-denied"),
)

DOCKER_FLAG_WRONG = Cause(
    "docker-flag-wrong",
    (_("Docker was given an option that does not suit a server which an app starts."),),
    (
        proof(
            r"""
            the input device is not a tty
            cannot attach stdin to a tty-enabled container
            """,
            "the input device is not a TTY",
            topic="terminal",
        ),
        proof(
            r"container name '[^']{1,200}' is already in use|already in use by container",
            'Conflict. The container name "/tides" is already in use',
            topic="name",
        ),
        sign(
            r"""
            from daemon: invalid (?:mode|volume specification|mount config for type '\w{1,9}': invalid)
            """,
            "docker: Error response from daemon: invalid mode: /data",
            topic="mount",
        ),
    ),
    (
        Advice(_('In the arguments, take out "-t", or change "-it" to "-i". An app has no terminal.'), when="terminal"),
        Advice(
            _('In the arguments, take out "--name" and the name after it. Two copies cannot share one.'), when="name"
        ),
        Advice(
            _('Write each "-v" as the full path of a folder, a colon, and its place in the container.'), when="mount"
        ),
    ),
    rules("docker-terminal", "terminal") + rules("docker-fixed-name", "name"),
    shows_in_config=True,
)
