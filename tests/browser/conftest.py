import pytest
from playwright.sync_api import expect, sync_playwright

from mcpconf_build import ROOT, chromium, page
from mcpconf_build.server import hosting

from .visitor import Visitor

# Python starts in a few seconds, but a busy CI machine can take many times that.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def built_page():
    return page.build()


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with chromium.launch(playwright) as launched:
        yield launched


@pytest.fixture
def host(built_page):
    """The page's address under a sub-path of a static host, and the requests that the host has had."""
    with hosting(ROOT) as (origin, requests):
        yield f"{origin}/{built_page.parent.relative_to(ROOT).as_posix()}/", requests


def arrive(browser, url, script=None, **options):
    context = browser.new_context(**{"locale": "en-GB", **options}, permissions=["clipboard-read", "clipboard-write"])
    if script:
        context.add_init_script(script)
    return Visitor(context.new_page(), url)


@pytest.fixture
def visit(browser, built_page):
    """Opens the page anew, by default from file:// with the network off."""
    visitors = []

    def visit(fragment="", *, url=None, **options):
        visitors.append(arrive(browser, (url or built_page.as_uri()) + fragment, **{"offline": url is None, **options}))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.tab.context.close()
        assert visitor.crashes == []


@pytest.fixture(scope="package")
def regular(browser, built_page):
    visitor = arrive(browser, built_page.as_uri(), offline=True, user_agent="Mozilla/5.0 (X11; Linux x86_64)")
    yield visitor
    visitor.tab.context.close()


@pytest.fixture
def visitor(regular):
    """An emptied page whose Python has already started."""
    regular.start_over()
    yield regular
    assert regular.crashes == []
