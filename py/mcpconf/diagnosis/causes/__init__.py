"""Every cause, by subject. Of two that the same words can mean, the earlier here is the likelier."""

from __future__ import annotations

from mcpconf.diagnosis.cause import Cause
from mcpconf.diagnosis.causes import (
    apps,
    containers,
    outcomes,
    packages,
    paths,
    programs,
    protocol,
    remote,
    servers,
    sign_in,
)

CAUSES = tuple(
    cause
    for module in (programs, packages, paths, servers, sign_in, remote, protocol, containers, apps, outcomes)
    for cause in vars(module).values()
    if isinstance(cause, Cause)
)
