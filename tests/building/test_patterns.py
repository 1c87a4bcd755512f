import gzip
import json
import subprocess
from pathlib import Path

from mcpconf_build import ROOT, runtime


def test_the_packed_patterns_equal_freshly_compiled_ones(tmp_path):
    for name, data in runtime.payloads().items():
        (tmp_path / name).write_bytes(gzip.decompress(data))
    script = Path(__file__).with_name("check_patterns.mjs")
    command = ["node", script, tmp_path]
    count, differing = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert count > 200
    assert differing == []
