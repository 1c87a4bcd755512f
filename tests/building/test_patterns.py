import gzip
import json
import subprocess
from itertools import accumulate
from pathlib import Path

from mcpconf_build import ROOT, runtime


def test_the_packed_patterns_equal_freshly_compiled_ones(tmp_path):
    payloads = {name: gzip.decompress(data) for name, data in runtime.payloads().items()}
    names, sizes = zip(*json.loads(payloads["site-packages.json"]), strict=True)
    for name, size, end in zip(names, sizes, accumulate(sizes), strict=True):
        if name.endswith(".bin"):
            (tmp_path / name).write_bytes(payloads["site-packages.bin"][end - size : end])
    script = Path(__file__).with_name("check_patterns.mjs")
    command = ["node", script, tmp_path, runtime.HERE / "sitecustomize.py"]
    count, differing = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert count > 200
    assert differing == []
