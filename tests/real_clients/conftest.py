from collections import Counter

import pytest

from real_clients.probes import VARIABLES
from real_clients.programs import PROGRAMS
from real_clients.sandbox import Sandbox, require_namespaces


@pytest.fixture(params=PROGRAMS)
def sandbox(request, tmp_path):
    require_namespaces()
    return Sandbox(request.param, tmp_path, VARIABLES)


def pytest_terminal_summary(terminalreporter):
    counts = Counter()
    for report in (*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")):
        if "real_clients" in report.keywords:
            counts.update(dict(report.user_properties))
    if counts:
        terminalreporter.write_line("Real clients: " + ", ".join(f"{count} {what}" for what, count in counts.items()))
