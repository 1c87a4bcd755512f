import shutil
from types import SimpleNamespace

from mcpconf.base.modules import module_names


def test_a_folder_and_a_zip_list_the_same_modules(tmp_path):
    folder = tmp_path / "package"
    (folder / "__pycache__").mkdir(parents=True)
    for name in ("zed.py", "amp.py", "__init__.py", "notes.txt", "amp.py.orig"):
        (folder / name).touch()
    archive = shutil.make_archive(str(tmp_path / "packed"), "zip", folder)
    for path in (str(folder), archive):
        assert module_names(SimpleNamespace(__path__=[path])) == ["amp", "zed"]
