"""An editor's side of the Language Server Protocol, written apart from pygls so that it tests the wire."""

import json
import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from queue import Queue
from threading import Thread

import mcpconf

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """Starts the real command and talks to it."""

    def __init__(self, *arguments, encoding="utf-16", workspace=None):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "mcpconf", "lsp", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": str(Path(mcpconf.__file__).parents[1])},
        )
        self.encoding, self.unread, self._numbers, self._received = encoding, [], count(1), Queue()
        Thread(target=self._listen, daemon=True).start()
        capabilities = {"general": {"positionEncodings": [encoding]}, "workspace": workspace or {}}
        self.capabilities = self.ask("initialize", processId=None, capabilities=capabilities)["capabilities"]
        self.tell("initialized")

    def _listen(self):
        output = self.process.stdout
        while headers := b"".join(iter(lambda: output.readline().strip(), b"")):
            self._received.put(json.loads(output.read(int(re.search(rb"Length: (\d+)", headers)[1]))))

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        while (message := next(filter(is_wanted, self.unread), None)) is None:
            self.unread.append(self._received.get(timeout=60))
        self.unread.remove(message)
        return message

    def tell(self, method, **params):
        self._send(method=method, params=params)

    def ask(self, method, **params):
        number = next(self._numbers)
        self._send(id=number, method=method, **({"params": params} if params else {}))
        answer = self.wait_for(lambda message: message.get("id") == number and "method" not in message)
        assert "error" not in answer
        return answer["result"]

    def open(self, uri, text):
        self.tell("textDocument/didOpen", textDocument={"uri": uri, "languageId": "", "version": 0, "text": text})

    def change(self, uri, text):
        document = {"uri": uri, "version": next(self._numbers)}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def diagnostics(self, uri):
        """Wait for the next that are published for a file."""
        message = self.wait_for(lambda one: "diagnostics" in one.get("params", {}) and one["params"]["uri"] == uri)
        return message["params"]["diagnostics"]

    def offset(self, text, position):
        codec, size = _CODECS[self.encoding]
        lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)
        start = lines[position["line"]].encode(codec)[: position["character"] * size].decode(codec)
        return len("".join(lines[: position["line"]]) + start)

    def position(self, text, offset):
        codec, size = _CODECS[self.encoding]
        lines = re.split(r"\r\n?|\n", text[:offset])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // size}

    def edited(self, text, edit):
        start, end = (self.offset(text, edit["range"][side]) for side in ("start", "end"))
        return text[:start] + edit["newText"] + text[end:]

    def quit(self):
        """End the session as the protocol says, and give the exit code."""
        self.ask("shutdown")
        self._send(method="exit")
        with self.process:
            return self.process.wait(60)
