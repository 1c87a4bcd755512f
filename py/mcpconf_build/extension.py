"""dist/mcpconf.vsix: the VS Code extension, with the licences of the packages that it bundles."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from xml.sax.saxutils import escape

from mcpconf import __version__
from mcpconf_build import DIST, HERE, NODE_MODULES, ROOT
from mcpconf_build.offline import write_archive

PACKAGE = DIST / "mcpconf.vsix"

_CONTENT_TYPES = """\
<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"""
_MANIFEST = """\
<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{name}" Version="{version}" Publisher="{publisher}"/>
    <DisplayName>{displayName}</DisplayName>
    <Description xml:space="preserve">{description}</Description>
    <License>extension/LICENSE.txt</License>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
"""


def _licence(package: str) -> bytes:
    [path] = (path for path in (NODE_MODULES / package).iterdir() if path.name.lower().startswith("license"))
    return path.read_bytes()


def build() -> Path:
    bundle = json.loads(subprocess.check_output(["node", HERE / "bundle_extension.mjs"], cwd=ROOT))
    # In the checkout it is not called package.json, which would change how Node reads the file beside it.
    manifest = {**json.loads((ROOT / "js/vscode/manifest.json").read_bytes()), "version": __version__}
    texts = {key: escape(value) for key, value in manifest.items() if isinstance(value, str)}
    files = {
        "[Content_Types].xml": _CONTENT_TYPES.encode(),
        "extension.vsixmanifest": _MANIFEST.format_map(texts).encode(),
        "extension/package.json": json.dumps(manifest, indent=2).encode(),
        "extension/extension.js": bundle["script"].encode(),
        "extension/LICENSE.txt": (ROOT / "LICENSE").read_bytes(),
        **{f"extension/licences/{name.rpartition('/')[2]}.txt": _licence(name) for name in bundle["packages"]},
    }
    return write_archive(PACKAGE, files)
