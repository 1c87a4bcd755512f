"""What a person does on the page, and what they see."""

import json

from playwright.sync_api import expect

from mcpconf.clients import named_clients

WIDE, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}

VALID = '{"mcpServers":{"notes":{"url":"https://example.com/mcp","type":"http"}}}'
AMBIGUOUS = VALID.replace('"type"', '"command": "node", "type"')
WITH_HEADER = VALID.replace('"type"', '"headers": {"X-Mode": "demo"}, "type"')
# Two slips, a command line to split and a password.
FAULTY = """{
  "mcpServers": {
    "notes": {
      "command": "npx -y notes-server",
      "env": {"DB_PASSWORD": "plum-otter-41",},
      'args': ["/home/someone/notes"]
    }
  }
}
"""
TOOLS = json.dumps(
    {
        "tools": [
            {"name": name, "description": description, "inputSchema": {"type": "object"}}
            for name, description in (("read_note", "Read a note."), ("delete_note", "Delete a note."))
        ]
    },
    indent=2,
)


class Visitor:
    def __init__(self, tab, url):
        self.tab, self.crashes, self.logged, self.requested = tab, [], [], []
        tab.on("pageerror", lambda error: self.crashes.append(error.message))
        tab.on("console", lambda message: self.logged.append(message.text))
        tab.context.on("request", lambda request: self.requested.append(request.url))
        tab.goto(url)
        self.editor, self.results = tab.locator("textarea#config"), tab.locator("#results")
        self.change, self.save, self.put_back = map(tab.locator, ("#change", "#save", "#put-back"))

    def start_over(self):
        self.crashes.clear()
        self.tab.set_viewport_size(WIDE)
        self.follow("#start-over")
        self.tab.evaluate("""() => {
          for (const button of document.querySelectorAll(".clear")) button.click();
          for (const fold of document.querySelectorAll("details")) fold.open = false;
          scrollTo(0, 0);
        }""")
        self.follow("#")

    def follow(self, fragment):
        """As by a link. It returns once the page has heard of it."""
        self.tab.evaluate(
            """(fragment) => new Promise((heard) => {
              addEventListener("hashchange", heard, { once: true });
              const before = location.href;
              location.hash = fragment;
              if (location.href === before) heard();
            })""",
            fragment,
        )

    def fragment(self):
        return self.tab.url.partition("#")[2]

    def paste(self, text, box="config"):
        self.tab.fill(f"textarea#{box}", text)
        return self.verdict()

    def open(self, name, content):
        self.tab.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})
        expect(self.tab.locator("#config-box")).to_contain_text(name)
        return self.verdict()

    def drop(self, files):
        sent = self.tab.evaluate_handle(
            """(files) => {
              const sent = new DataTransfer();
              for (const [name, text] of Object.entries(files)) sent.items.add(new File([text], name));
              return sent;
            }""",
            files,
        )
        self.editor.dispatch_event("drop", {"dataTransfer": sent})

    def outcome(self):
        self.verdict()
        return self.results.get_attribute("data-outcome")

    def verdict(self):
        expect(self.results).to_have_attribute("aria-busy", "false")
        return self.results.get_attribute("data-verdict")

    def findings(self, severity=None):
        cards = self.tab.locator(
            f"#report [data-rule][data-severity={severity}]" if severity else "#report [data-rule]"
        )
        return [card.get_attribute("data-rule") for card in cards.all()]

    def press(self, label):
        self.tab.get_by_role("button", name=label, exact=True).click()
        self.verdict()

    def unfold(self):
        """Opens every fold, and the first server's row."""
        if (heads := self.tab.locator(".server .head")).count() and not self.tab.is_visible("#server-panel"):
            heads.first.click()
            self.verdict()
        closed = self.tab.locator("#report details:not([open]) > summary:visible")
        while closed.count():
            closed.first.click()
        expect(self.tab.locator("#everywhere .client")).to_have_count(len(named_clients()))

    def type(self, field, text):
        """Puts the text in place of the field's own, key by key."""
        field = self.tab.locator(field) if isinstance(field, str) else field
        field.click()
        self.tab.keyboard.press("Control+a")
        self.tab.keyboard.type(text)

    def paste_into(self, field, text):
        """From the clipboard, in place of the field's own text."""
        self.tab.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.tab.click(field)
        self.tab.keyboard.press("Control+a")
        self.tab.keyboard.press("Control+v")
        self.verdict()

    def row(self, name):
        return self.tab.locator(f".server[data-server='{name}']")

    def open_row(self, name):
        self.row(name).locator(".head").click()
        self.verdict()
        return self.row(name)

    def marks(self, name):
        return self.row(name).locator(".mark .label").all_text_contents()

    def review_and_apply(self, repair):
        """Clicks a repair that needs review, and accepts its change."""
        self.tab.locator(repair).click()
        self.dialog()
        self.press("Apply it")

    def dialog(self):
        expect(self.tab.locator("dialog[open] .answer")).to_be_visible()
        return self.tab.locator("dialog[open]")

    def selection(self, box="config"):
        return self.tab.locator(f"#{box}").evaluate(
            "field => field.value.slice(field.selectionStart, field.selectionEnd)"
        )

    def copy(self, area):
        area.locator("button.copy").click()
        expect(area.locator(".copied")).to_have_text("Copied.")
        return self.tab.evaluate("navigator.clipboard.readText()")

    def copy_line(self, line):
        line.get_by_role("button").click()
        expect(line.get_by_role("button")).to_have_text("Copied.")
        return self.tab.evaluate("navigator.clipboard.readText()")

    def download(self, area):
        with self.tab.expect_download() as started:
            area.locator("button.download").click()
        return started.value.suggested_filename, started.value.path().read_bytes().decode()
