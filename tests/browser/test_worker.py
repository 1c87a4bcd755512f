"""Python starts late, answers slowly, dies or hangs, and the page copes."""

from playwright.sync_api import expect

from benchmarks.bad_input import BAD_INPUTS

from .visitor import AMBIGUOUS, VALID

# Keeps what the page posts to its worker until the test lets it through.
GATE = """
  const post = Worker.prototype.postMessage;
  window.held = [];
  window.release = () => {
    for (const send of window.held) send();
    window.held = null;
  };
  Worker.prototype.postMessage = function (...message) {
    if (window.held && (%s)) window.held.push(() => post.apply(this, message));
    else post.apply(this, message);
  };
"""


def test_text_typed_before_python_is_ready_is_checked_when_it_is(visit):
    visitor = visit(script=GATE % "true")
    expect(visitor.tab.locator("#state progress").first).to_be_visible()
    visitor.editor.fill(AMBIGUOUS)
    visitor.tab.evaluate("release()")
    assert visitor.verdict() == "invalid"
    expect(visitor.tab.locator("#state")).to_be_hidden()
    marks = visitor.tab.evaluate("performance.getEntriesByType('mark').map(({ name }) => name)")
    stages = ("script started", "page read", "Python started", "package loaded", "first verdict")
    assert marks == [f"stage:{stage}" for stage in stages]


def test_where_the_file_is_shows_before_python_is_ready(visit):
    visitor = visit("#client=claude-desktop&os=macos", script=GATE % "true")
    expect(visitor.tab.locator("#welcome")).to_contain_text("~/Library/Application Support/Claude/")
    expect(visitor.tab.locator("body")).to_have_attribute("data-checker", "starting")


def test_typing_goes_on_during_a_check_whose_result_is_then_dropped(visit):
    visitor = visit(script=GATE % "typeof message[0] === 'string'")
    visitor.editor.fill(AMBIGUOUS)
    visitor.tab.evaluate("""async () => {
      while (!held.length) await new Promise((next) => setTimeout(next, 20));
      window.seen = [];
      new MutationObserver(() => seen.push(results.dataset.verdict)).observe(results, { attributes: true });
    }""")
    visitor.editor.fill(VALID)
    visitor.tab.evaluate("release()")
    assert visitor.verdict() == "valid"
    assert "invalid" not in visitor.tab.evaluate("seen")


def test_a_failed_start_says_why(visit, built_page, tmp_path):
    cut_short = tmp_path / "index.html"
    cut_short.write_bytes(built_page.read_bytes()[:2_000_000])
    state = visit(url=cut_short.as_uri()).tab.locator("#state")
    expect(state.locator("[data-state=failed-to-start]")).to_be_visible()
    expect(state).to_contain_text("missing or cut short")


def test_a_worker_that_dies_is_replaced(visit):
    visitor = visit()
    visitor.paste(VALID)
    visitor.tab.workers[0].evaluate("() => { self.postMessage = () => { throw new Error('out of memory') } }")
    visitor.tab.workers[0].evaluate("() => { setTimeout(() => { throw new Error('out of memory') }) }")
    assert visitor.paste(AMBIGUOUS) == "invalid"
    expect(visitor.tab.locator("[data-state=restarted]")).to_be_visible()
    visitor.crashes.clear()


def test_a_worker_that_hangs_is_replaced(visit):
    visitor = visit(script=GATE % "typeof message[0] === 'string'")
    expect(visitor.tab.locator("body")).to_have_attribute("data-checker", "ready")
    visitor.tab.clock.install()
    visitor.editor.fill(AMBIGUOUS)
    visitor.tab.evaluate("async () => { while (!held.length) await new Promise((next) => setTimeout(next, 20)) }")
    visitor.tab.evaluate("window.held = null")
    visitor.tab.clock.fast_forward(30_000)
    assert (visitor.verdict(), visitor.editor.input_value()) == ("invalid", AMBIGUOUS)
    expect(visitor.tab.locator("[data-state=restarted]")).to_be_visible()


def test_no_bad_input_kills_the_worker(visit):
    visitor = visit()
    for name, (text, filename) in BAD_INPUTS.items():
        visitor.press("Clear")
        assert visitor.open(filename, text.encode(errors="replace")) in ("valid", "invalid"), name
    expect(visitor.tab.locator("body")).to_have_attribute("data-checker", "ready")
