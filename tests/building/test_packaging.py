"""What users install or download."""

import shutil
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from mcpconf_build import ROOT, offline, page, runtime
from support.configs import LOCAL, config


def run(*command, cwd, **options):
    return subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", **options)


def commit_all(folder):
    for arguments in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit --message test"):
        run("git", *arguments.split(), cwd=folder, check=True)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the package's sources as they stand, with nothing built."""
    folder = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "py", folder / "py", ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    commit_all(folder)
    return folder


@pytest.mark.parametrize("source", ["folder", "wheel", "git"])
def test_an_install_gives_the_library_and_the_command_in_french(source, checkout, tmp_path):
    builder = venv.EnvBuilder()
    builder.create(tmp_path / "env")
    python = builder.ensure_directories(tmp_path / "env").env_exe
    wanted = {"folder": checkout, "wheel": runtime.own_wheel(), "git": f"git+{checkout.as_uri()}"}[source]
    run(sys.executable, "-m", "pip", "--python", python, "install", wanted, cwd=tmp_path, check=True)

    command = shutil.which("mcpconf", path=builder.ensure_directories(tmp_path / "env").bin_path)
    checked = run(command, "check", "--lang", "fr", "-", input=config("codex", notes={}), cwd=tmp_path)
    assert checked.returncode == 1
    assert "ne chargera pas" in checked.stdout
    code = f"import mcpconf; print(mcpconf.convert({config(notes=LOCAL)!r}, to='goose').text)"
    assert "cmd: notes-server" in run(python, "-I", "-c", code, cwd=tmp_path).stdout


def test_the_pre_commit_hook_stops_a_broken_config_and_passes_its_repair(checkout, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    project = tmp_path / "project"
    project.mkdir()
    revision = run("git", "rev-parse", "HEAD", cwd=checkout).stdout.strip()
    hooks = f"repos: [{{repo: '{checkout}', rev: '{revision}', hooks: [{{id: mcpconf}}]}}]"
    (project / ".pre-commit-config.yaml").write_text(hooks)
    (project / "package.json").write_text("{}")
    (project / ".mcp.json").write_text(config(notes=LOCAL) + ",")
    commit_all(project)

    broken = run(sys.executable, "-m", "pre_commit", "run", "--all-files", cwd=project)
    assert broken.returncode == 1
    assert ".mcp.json:" in broken.stdout
    (project / ".mcp.json").write_text(config(notes=LOCAL))
    assert run(sys.executable, "-m", "pre_commit", "run", "--all-files", cwd=project).returncode == 0


def test_the_offline_folder_has_the_page_and_every_licence_that_its_read_me_lists():
    built = page.build().read_bytes()
    assert len(built) <= 8_500_000
    with ZipFile(offline.build()) as archive:
        assert archive.read("mcpconf-offline/index.html") == built
        listed = {word.strip(",") for word in archive.read("mcpconf-offline/README.txt").decode().split()}
        licences = {name.rpartition("/")[2] for name in archive.namelist() if "/licences/" in name}
    assert licences == {word for word in listed if word.endswith(".txt")}
