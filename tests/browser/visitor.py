"""What a person does on the page, and what they see."""

from playwright.sync_api import expect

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


class Visitor:
    def __init__(self, tab, url):
        self.tab, self.crashes, self.logged, self.requested = tab, [], [], []
        tab.on("pageerror", lambda error: self.crashes.append(error.message))
        tab.on("console", lambda message: self.logged.append(message.text))
        tab.context.on("request", lambda request: self.requested.append(request.url))
        tab.goto(url)
        self.editor, self.results = tab.locator("textarea#config"), tab.locator("#results")

    def paste(self, text):
        self.editor.fill(text)
        return self.verdict()

    def open(self, name, content):
        self.tab.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})

    def verdict(self):
        expect(self.results).to_have_attribute("aria-busy", "false")
        return self.results.get_attribute("data-verdict")

    def findings(self, severity=None):
        cards = self.tab.locator(f"[data-rule][data-severity={severity}]" if severity else "[data-rule]")
        return [card.get_attribute("data-rule") for card in cards.all()]

    def press(self, label):
        self.tab.get_by_role("button", name=label, exact=True).click()

    def unfold(self):
        for summary in self.tab.locator("#report details:not([hidden]) > summary").all():
            summary.click()
        expect(self.tab.locator("#everywhere .client")).to_have_count(16)

    def dialog(self):
        expect(self.tab.locator("dialog[open] .answer")).to_be_visible()
        return self.tab.locator("dialog[open]")

    def selection(self):
        return self.editor.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd)")

    def copy(self, area):
        area.locator("button.copy").click()
        expect(area.locator(".copied")).to_have_text("Copied.")
        return self.tab.evaluate("navigator.clipboard.readText()")

    def download(self, area):
        with self.tab.expect_download() as started:
            area.locator("button.download").click()
        return started.value.suggested_filename, started.value.path().read_bytes().decode()
