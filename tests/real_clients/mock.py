"""MCP servers that note what reaches them, each as a line of JSON in LOG. It runs inside the sandbox.

mock.py stdio LOG NAME [ARGUMENTS]    a local server
mock.py http LOG COMMAND...           serves /NAME/mcp and /NAME/sse on loopback while COMMAND runs
"""

import json
import os
import sys

PORT = 8931
VARIABLE, HEADER = "MOCK_VALUE", "X-Mock-Value"


def note(log, name, **received):
    with open(log, "a", encoding="utf-8") as file:  # noqa: PTH123
        file.write(json.dumps({"name": name, **received}) + "\n")


def answer(request):
    if "id" not in request:
        return None
    if request.get("method") == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "mock", "version": "1"}}
        outcome = {"result": {"protocolVersion": request["params"]["protocolVersion"], **about}}
    elif request.get("method") in ("tools/list", "ping"):
        outcome = {"result": {"tools": []} if request["method"] == "tools/list" else {}}
    else:
        outcome = {"error": {"code": -32601, "message": "Method not found"}}
    return json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome})


def stdio(log, name, *arguments):
    note(log, name, args=arguments, env=os.environ.get(VARIABLE), cwd=os.getcwd())  # noqa: PTH109
    for line in sys.stdin:
        if reply := answer(json.loads(line)):
            print(reply, flush=True)


def http(log, *command):
    # Imported here, as a client starts dozens of local servers at once.
    import subprocess
    from collections import defaultdict
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
    from queue import Queue
    from threading import Thread

    streams = defaultdict(Queue)

    class Handler(BaseHTTPRequestHandler):
        def parts(self):
            path, _sign, query = self.path.partition("?")
            name, _slash, endpoint = path[1:].partition("/")
            received = {"query": query, "header": self.headers[HEADER], "login": self.headers["Authorization"]}
            return name, endpoint, received

        def begin(self, status, kind="application/json"):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.end_headers()

        def do_POST(self):
            name, endpoint, received = self.parts()
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            if endpoint not in ("mcp", "messages"):
                return self.begin(405 if endpoint == "sse" else 404)
            reply = answer(json.loads(body))
            self.begin(200 if reply and endpoint == "mcp" else 202)
            if reply and endpoint == "mcp":
                note(log, name, **received)
                self.wfile.write(reply.encode())
            elif reply:
                streams[name].put(reply)
            return None

        def do_GET(self):
            name, endpoint, received = self.parts()
            if endpoint != "sse":
                return self.begin(405 if endpoint == "mcp" else 404)
            note(log, name, **received)
            self.begin(200, "text/event-stream")
            stream = streams[name] = Queue()
            self.wfile.write(f"event: endpoint\ndata: /{name}/messages\n\n".encode())
            while True:
                self.wfile.write(f"event: message\ndata: {stream.get()}\n\n".encode())

        def log_message(self, *_details):
            pass

    raise_loopback()
    ThreadingHTTPServer.request_queue_size = 256
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    sys.exit(subprocess.call(command))


def raise_loopback():
    """A new network namespace has only this interface, and has it down."""
    import fcntl
    import socket
    import struct

    set_flags, up = 0x8914, 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


if __name__ == "__main__":
    {"stdio": stdio, "http": http}[sys.argv[1]](*sys.argv[2:])
