"""The VS Code extension as it is packed. tests/real_editors runs it."""

import json
from xml.etree import ElementTree
from zipfile import ZipFile

import mcpconf
from mcpconf_build import extension


def test_the_package_holds_its_script_its_manifests_and_its_licences():
    with ZipFile(extension.build()) as archive:
        manifest = json.loads(archive.read("extension/package.json"))
        identity = ElementTree.fromstring(archive.read("extension.vsixmanifest")).find(".//{*}Identity")
        assert identity.get("Version") == manifest["version"] == mcpconf.__version__
        assert b"LanguageClient" in archive.read(f"extension/{manifest['main']}")
        assert b"MIT" in archive.read("extension/licences/vscode-languageclient.txt")
    # Otherwise a project's own settings could choose the program that is started.
    assert {setting["scope"] for setting in manifest["contributes"]["configuration"]["properties"].values()} == {
        "machine"
    }
