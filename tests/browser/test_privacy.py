"""Nothing leaves the page and nothing is kept. Every request tried here goes to the test's own host."""

import json

import pytest
from playwright.sync_api import expect

from support.configs import LOCAL

from .visitor import FAULTY, TOOLS, VALID

TRY_REQUESTS = """async (url) => {
  const settled = (start) => new Promise((resolve) => { try { start(resolve) } catch { resolve("refused") } });
  const watched = (target, done) => Object.assign(target, {
    onerror: () => done("refused"), onload: () => done("sent"), onopen: () => done("sent"),
  });
  return [
    await fetch(url, { mode: "no-cors" }).then(() => "sent", () => "refused"),
    await import(url).then(() => "sent", () => "refused"),
    await settled((done) => {
      const request = watched(new XMLHttpRequest(), done);
      request.open("GET", url);
      request.send();
    }),
    await settled((done) => watched(new WebSocket(url.replace("http", "ws")), done)),
  ];
}"""
STORED = """async () => [
  document.cookie, ...Object.keys(localStorage), ...Object.keys(sessionStorage), ...(await indexedDB.databases()),
  ...(await caches.keys()), ...(await navigator.serviceWorker.getRegistrations()), history.state,
].filter(Boolean)"""


def test_using_everything_sends_stores_and_logs_nothing(visit, host):
    url, received = host
    visitor = visit(url=url)
    visitor.paste(FAULTY)
    visitor.unfold()
    visitor.paste_into("#printed", TOOLS)
    visitor.press("Fix all")
    expect(visitor.results).to_have_attribute("data-verdict", "valid")
    for tool in ("Copy redacted…", "Copy bug report…", "Convert to…"):
        visitor.press(tool)
        visitor.dialog()
        visitor.press("Close")

    assert visitor.tab.url == url
    visitor.press("Add a server")
    visitor.paste("npx -y plum-server --key YOUR_API_KEY", "snippet")
    visitor.type("#needs input[type=text]", "plum-key")
    visitor.press("Add to my file")
    visitor.press("Explain an error")
    visitor.paste("[plum] [error] spawn npx ENOENT", "log")
    for fragment in ("task=diagnose", "task=add"):
        assert visitor.fragment() == fragment
        visitor.tab.go_back()

    assert received == ["GET /dist/ HTTP/1.1"]
    assert [address for address in visitor.requested if address.startswith("http")] == [url]
    assert visitor.tab.url == url
    assert visitor.tab.evaluate(STORED) == visitor.tab.context.cookies() == []
    assert [line for line in visitor.logged if "notes" in line or "plum" in line] == []

    visitor.tab.reload()
    assert visitor.editor.input_value() == ""


@pytest.mark.parametrize("hosted", [False, True], ids=["file", "http"])
def test_the_policy_refuses_a_request_from_the_page_and_from_the_worker(visit, host, built_page, hosted):
    url, received = host
    visitor = visit(url=url if hosted else built_page.as_uri())
    visitor.paste(VALID)
    received.clear()
    [worker] = visitor.tab.workers
    for scope in (visitor.tab, worker):
        assert scope.evaluate(TRY_REQUESTS, url) == ["refused"] * 4
    # Pyodide only starts in a classic worker because this probe of its own is refused too.
    assert worker.evaluate("() => { try { importScripts('data:text/javascript,') } catch { return 'refused' } }")
    assert received == []


def test_the_hosted_page_offers_itself_offline_and_without_the_text(visit, host, built_page):
    visitor = visit("#lang=fr", url=host[0])
    visitor.paste(FAULTY)
    visitor.tab.context.set_offline(True)
    with visitor.tab.expect_download() as started:
        visitor.tab.click("#self-download")
    assert started.value.path().read_bytes() == built_page.read_bytes()


def test_no_field_gives_its_text_to_a_spell_checker_or_autofill(visitor):
    visitor.press("Add a server")
    visitor.paste("npx -y notes-server --key YOUR_API_KEY", "snippet")
    fields = visitor.tab.locator("textarea, input[type=text]").all()
    assert len(fields) > 5
    assert {(one.get_attribute("spellcheck"), one.get_attribute("autocomplete")) for one in fields} == {
        ("false", "off")
    }


def test_markup_in_a_config_stays_text(visitor):
    markup = "<img src=x onerror=alert(1)><b>{count}</b>"
    text = json.dumps({"mcpServers": {markup: {**LOCAL, "args": [markup], markup: 1}}})
    visitor.open(f"{markup}.json", text[:-1].encode())
    visitor.press("Fix all")
    visitor.unfold()
    expect(visitor.change).to_contain_text(markup)
    visitor.paste_into("#printed", TOOLS.replace("read_note", markup).replace("Read a note.", markup))
    expect(visitor.tab.locator(".review .tools")).to_contain_text(markup)
    visitor.press("Copy redacted…")
    visitor.dialog().locator("mark").first.click()
    expect(visitor.dialog()).to_contain_text(markup)
    assert visitor.tab.locator("img, b").count() == 0
    visitor.press("Close")

    visitor.press("Convert to…")
    expect(visitor.dialog()).to_contain_text(markup)
    assert visitor.tab.locator("img, b").count() == 0
    visitor.press("Merge into my existing file")
    expect(visitor.tab.locator("#newcomers")).to_contain_text(markup)
    assert visitor.tab.locator("img, b").count() == 0
