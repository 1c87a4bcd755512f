"""The modules of a package, where adding one should take only its file."""

from __future__ import annotations

import os
from types import ModuleType


def module_names(package: ModuleType) -> list[str]:
    # `pkgutil` also knows zips and the page's memory, but takes a tenth of the command's time to list a folder.
    if not all(map(os.path.isdir, package.__path__)):
        import pkgutil

        return [module.name for module in pkgutil.iter_modules(package.__path__)]
    files = (name for folder in package.__path__ for name in os.listdir(folder))
    stems = {stem for stem, ending in map(os.path.splitext, files) if ending in (".py", ".pyc")}
    return sorted(filter(str.isidentifier, stems - {"__init__"}))
