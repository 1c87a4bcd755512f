"""dist/mcpconf-offline.zip: the page, a read-me, and the licences of all that the page embeds."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mcpconf_build import DIST, HERE, ROOT, page, runtime

ARCHIVE = DIST / "mcpconf-offline.zip"


def _licences() -> dict[str, bytes]:
    # Pyodide's npm package ships no licence files, so the runtime's are kept in this folder.
    found = {path.stem: path.read_bytes() for path in (HERE / "licences").iterdir()}
    found["mcpconf"] = (ROOT / "LICENSE").read_bytes()
    for wheel in runtime.downloaded_wheels().dependencies:
        with ZipFile(wheel) as archive:
            licences = [name for name in archive.namelist() if ".dist-info/" in name and "LICENSE" in name]
            found[wheel.name.partition("-")[0]] = b"\n\n".join(map(archive.read, licences))
    return found


def build() -> Path:
    files = {
        "index.html": page.PAGE.read_bytes(),
        "README.txt": (HERE / "offline-readme.txt").read_bytes(),
        **{f"licences/{name}.txt": text for name, text in sorted(_licences().items())},
    }
    return write_archive(ARCHIVE, {f"mcpconf-offline/{name}": data for name, data in files.items()})


def write_archive(path: Path, files: Mapping[str, bytes]) -> Path:
    path.parent.mkdir(exist_ok=True)
    with ZipFile(path, "w") as archive:
        for name, data in files.items():
            # A bare ZipInfo has a fixed date, so the same sources give the same archive.
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return path
