"""What a conversion dropped or altered, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mcpconf.base.messages import Translator, n_
from mcpconf.edits.change import LossRecord


def loss_lines(losses: Sequence[LossRecord], say: Translator) -> Iterator[str]:
    if losses:
        yield say(n_("{count} thing was dropped or altered:", "{count} things were dropped or altered:", len(losses)))
    for loss in losses:
        place = ".".join(filter(None, (loss["server"], loss["field"])))
        yield f"  - {place}: {loss['message']}" if place else f"  - {loss['message']}"
