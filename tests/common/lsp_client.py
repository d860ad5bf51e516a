"""A small client of the Language Server Protocol."""

import json
import os
import queue
import subprocess
import threading

# What an editor of today offers. The server sends none of these things to a client that does not.
MODERN = {
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "completion": {"completionItemKind": {"valueSet": list(range(1, 26))}},
        "documentSymbol": {"symbolKind": {"valueSet": list(range(1, 27))}},
        "publishDiagnostics": {"relatedInformation": True},
        "rename": {"prepareSupport": True},
    }
}


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def point(line, character):
    return {"line": line, "character": character}


def extent(start_line, start, end_line, end):
    return {"start": point(start_line, start), "end": point(end_line, end)}


def corners(of_range):
    return tuple(of_range[end][part] for end in ("start", "end") for part in ("line", "character"))


class Client:
    def __init__(self, command, cwd=None):
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=cwd,
            env={**os.environ, "PLYX_CACHE_DIR": "off"},
        )
        self.received = queue.Queue()
        self.passed = []  # the messages that nobody has waited for
        self.count = 0
        self.reader = threading.Thread(target=self.read_all, daemon=True)
        self.reader.start()

    def read_all(self):
        """Anything on standard output but a message ends the reading."""
        output = self.process.stdout
        try:
            while header := output.readline():
                assert header.startswith(b"Content-Length: ") and output.readline() == b"\r\n"
                self.received.put(json.loads(output.read(int(header.split()[1]))))
        finally:
            self.received.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        while message := self.received.get(timeout=120):
            if is_wanted(message):
                return message
            self.passed.append(message)
        raise AssertionError("the server has stopped")

    def notify(self, method, **params):
        self.write(framed({"jsonrpc": "2.0", "method": method, "params": params}))

    def notification(self, method):
        return self.wait_for(lambda message: message.get("method") == method).get("params")

    def response(self):
        return self.wait_for(lambda message: "method" not in message)

    def call(self, method, **params):
        """The whole response."""
        self.count += 1
        self.write(framed({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params}))
        response = self.response()
        assert response["id"] == self.count, response
        return response

    def ask(self, method, uri, **params):
        response = self.call(f"textDocument/{method}", textDocument={"uri": uri}, **params)
        assert "result" in response, response
        return response["result"]

    def initialize(self, capabilities=None, **params):
        offered = MODERN if capabilities is None else capabilities
        result = self.call("initialize", capabilities=offered, **params)["result"]
        self.capabilities = result["capabilities"]
        self.notify("initialized")
        return self

    def diagnostics(self, uri, version=None):
        """The next that are published for it."""
        while True:
            params = self.notification("textDocument/publishDiagnostics")
            if params["uri"] == uri and version in (None, params.get("version")):
                return params["diagnostics"]

    def open(self, uri, text):
        self.count += 1
        document = {"uri": uri, "languageId": "any", "version": self.count, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)
        return self.diagnostics(uri, self.count)

    def change(self, uri, *changes):
        self.count += 1
        document = {"uri": uri, "version": self.count}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=changes)
        return self.diagnostics(uri, self.count)

    def colours(self, uri):
        """The line, start, length and type of each semantic token."""
        types = self.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        data = self.ask("semanticTokens/full", uri)["data"]
        found, line, start = [], 0, 0
        for down, right, length, kind, _ in zip(*[iter(data)] * 5):
            line, start = line + down, right + (0 if down else start)
            found.append((line, start, length, types[kind]))
        return found

    def close(self):
        """Ends the input, and returns the exit status."""
        self.process.stdin.close()
        status = self.process.wait(timeout=120)
        self.reader.join()
        self.process.stdout.close()
        return status
