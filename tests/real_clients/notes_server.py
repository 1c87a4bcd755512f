"""A server with two tools, which can be made to fail. It runs inside the sandbox.

notes_server.py stdio MODE        a local server; it exits unless NOTES_KEY is set
notes_server.py http COMMAND...   serves /MODE/mcp on loopback while COMMAND runs; a number as MODE is a status
"""

import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PORT, KEY = 8932, "low tide"
TOOLS = [
    {"name": name, "description": "Fails with 401 Unauthorized if the key is wrong.", "inputSchema": {"type": "object"}}
    for name in ("read_note", "save_note")
]


def answer(request, mode):
    method = request.get("method")
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "notes", "version": "1"}}
        outcome = {"result": {"protocolVersion": request["params"]["protocolVersion"], **about}}
    elif method == "tools/list" and mode == "no-list":
        outcome = {"error": {"code": -32603, "message": "backend unavailable"}}
    elif method in ("tools/list", "ping"):
        outcome = {"result": {"tools": TOOLS} if method == "tools/list" else {}}
    elif mode == "strict" and "id" in request:
        sys.exit("expected initialize")
    else:
        outcome = {"error": {"code": -32601, "message": "Method not found"}}
    return json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome}) if "id" in request else ""


def stdio(mode):
    if os.environ.get("NOTES_KEY") != KEY:
        sys.exit("Error: NOTES_KEY is not set")
    for line in sys.stdin:
        if reply := answer(json.loads(line), mode):
            print(reply, flush=True)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mode, body = self.path.split("/")[1], self.rfile.read(int(self.headers["Content-Length"] or 0))
        if mode.isdigit():
            self.reply(int(mode), "{}")
        elif not self.path.endswith("/mcp"):
            self.reply(404, "Not Found")
        elif self.headers["Authorization"] != f"Bearer {KEY}":
            self.reply(401, "{}")
        else:
            reply = answer(json.loads(body), mode)
            self.reply(200 if reply else 202, reply)

    def do_GET(self):
        self.reply(405 if self.path.endswith("/mcp") and ".well-known" not in self.path else 404, "")

    def reply(self, status, text):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_details):
        pass


def http(*command):
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    {"stdio": stdio, "http": http}[sys.argv[1]](*sys.argv[2:])
