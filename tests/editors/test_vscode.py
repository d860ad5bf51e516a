"""The extension of docs/reference/editors.md, packed by vsce, installed in code-server and used in Chromium."""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import time

from browser import BrowserTest, webdriver
from snippets import blocks_of
from support import BIN, ROOT, needs

SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "afterDelay",
    "files.autoSaveDelay": 100,
}
PATIENCE = 120  # seconds


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@needs("code-server", "npm")
class VsCodeTest(BrowserTest):
    def tearDown(self):
        """VS Code logs errors of its own, such as the lack of a network."""

    def call(self, *command, cwd):
        result = subprocess.run(
            command,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=900,
            check=False,
        )
        self.assertEqual(result.returncode, 0, result.stdout)

    def install_extensions(self):
        """One for the language of the docs, and one whose server is missing."""
        for block in blocks_of(ROOT / "docs/reference/editors.md"):
            if block.marker == "file":
                self.write(block.path, block.text)
        self.plyx("extension", "jobs.plyx", "--suffix", ".jobs", "-o", "jobs")
        self.plyx("extension", "--command", "no-such-server", "-o", "plyx")
        self.call("npm", "install", "--no-audit", "--no-fund", cwd=self.dir / "jobs")
        shutil.copytree(
            self.dir / "jobs/node_modules", self.dir / "plyx/node_modules", symlinks=True
        )
        installing = []
        for name in ("jobs", "plyx"):
            self.call("npx", "--yes", "@vscode/vsce", "package", cwd=self.dir / name)
            installing += ["--install-extension", f"{name}/{name}-language-0.1.0.vsix"]
        self.call(*self.code_server(), *installing, cwd=self.dir)

    def code_server(self):
        return [
            "code-server",
            "--config",
            self.dir / "config.yaml",
            "--user-data-dir",
            self.dir / "data",
        ]

    def start_editor(self, folder):
        (self.dir / "data/User").mkdir(exist_ok=True)
        self.write("data/User/settings.json", json.dumps(SETTINGS))
        # VS Code takes its PATH from a login shell.
        self.write(".profile", f"PATH={shlex.quote(str(BIN))}:$PATH\n")
        port = free_port()
        quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]
        server = subprocess.Popen(
            [*self.code_server(), "--auth", "none", "--bind-addr", f"127.0.0.1:{port}", *quiet],
            env={
                **os.environ,
                "HOME": str(self.dir),
                "SHELL": "/bin/sh",
                "EXTENSIONS_GALLERY": "{}",
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.addCleanup(server.wait)
        self.addCleanup(os.killpg, server.pid, signal.SIGKILL)

        def is_listening():
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        self.wait("the server", is_listening)
        self.browser.set_window_size(1200, 800)
        self.browser.get(f"http://127.0.0.1:{port}/?folder={folder}")

    def wait(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                self.fail(f"waited in vain for {what}, and saw: {self.one('body').text}")
            time.sleep(0.5)

    def wait_to_see(self, selector, text=""):
        def is_shown():
            return any(text in one.replace("\xa0", " ") for one in self.texts(selector))

        self.wait(f"{text!r} in {selector}", is_shown)

    def open_file(self, name):
        row = f'.explorer-folders-view [aria-label="{name}"]'
        self.wait_to_see(row)
        webdriver.ActionChains(self.browser).double_click(self.one(row)).perform()
        self.wait_to_see(".tab.active", name)

    def press_with_control(self, key):
        control = webdriver.Keys.CONTROL
        webdriver.ActionChains(self.browser).key_down(control).send_keys(key).key_up(
            control
        ).perform()

    def go_to(self, line, column):
        self.press_with_control("g")
        self.wait_to_see(".quick-input-list", "ine")
        self.press(f"{line}:{column}", webdriver.Keys.ENTER)
        self.wait_to_see(".statusbar", f"Ln {line}, Col {column}")

    def open_quick_fixes(self):
        """VS Code also asks for fixes by itself, and then drops the answer to an earlier key press."""

        def is_open():
            if self.texts(".action-widget"):
                return True
            self.press_with_control(".")
            return False

        self.wait("the quick fixes", is_open)

    def test_a_session(self):
        self.install_extensions()
        (self.dir / "work").mkdir()
        jobs = self.write(
            "work/build.jobs", 'job test { run "a" }\njob build {\n  after test;\n}\n'
        )
        self.write("work/other.plyx", "all : 'a'\n")
        self.start_editor(jobs.parent)

        self.open_file("build.jobs")
        self.wait_to_see(".squiggly-error")
        self.go_to(1, 20)
        self.press(webdriver.Keys.F8)
        self.wait_to_see(".marker-widget", "expected ';'")
        self.press(webdriver.Keys.ESCAPE)
        self.wait_to_see("[class*=codicon-light-bulb], [class*=codicon-gutter-lightbulb]")
        self.open_quick_fixes()
        self.wait_to_see(".action-widget", "Insert ';'")
        self.press(webdriver.Keys.ENTER)
        self.wait("the fix", lambda: ";" in jobs.read_text().partition("\n")[0])
        self.wait("no error", lambda: not self.texts(".squiggly-error"))

        self.go_to(3, 10)
        self.press(webdriver.Keys.F12)
        self.wait_to_see(".statusbar", "Ln 1, Col 5")

        self.press_with_control("/")
        self.wait("a comment", lambda: jobs.read_text().startswith("# job test"))
        self.wait_to_see(".squiggly-warning")
        self.press_with_control(webdriver.Keys.END)
        self.press("{")
        self.wait("a closing bracket", lambda: jobs.read_text().endswith("{}"))

        self.open_file("other.plyx")
        self.wait_to_see(
            ".notification-toast", 'was not found: there is no program "no-such-server"'
        )
