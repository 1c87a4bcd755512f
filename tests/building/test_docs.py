import re

import pytest

from mcpconf.base import limits
from mcpconf_build import ROOT, reference

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize("path", reference.pages(), ids=lambda path: path.name)
def test_a_generated_page_is_current(path):
    assert path.read_text("utf-8") == reference.pages()[path], "run: python3 build.py docs"


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_every_limit_is_stated():
    page = (ROOT / "docs/privacy-and-limits.md").read_text("utf-8")
    stated = re.findall(r"^\|[^|]+\| ([\d,]+)", page, re.MULTILINE)
    assert stated == [f"{value:,}" for name, value in vars(limits).items() if name.startswith("MAX_")]


def test_every_link_to_a_section_finds_it():
    def sections(page):
        titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    known = {page: sections(page) for page in PAGES}
    for page in PAGES:
        for file, section in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text("utf-8")):
            assert section in known[(page.parent / file).resolve() if file else page], page.name


def test_the_library_s_example_runs():
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.DOTALL)
    assert "assert" in example
    exec(example, {})
