"""A real JupyterLab, started by `rolab lab` and driven through Chromium."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

LOAD = os.getloadavg()[0] if hasattr(os, "getloadavg") else 0
# In ms, and longer on a crowded machine. Only a failure waits this long.
PATIENCE = 120_000 * max(1, LOAD / os.cpu_count())
expect.set_options(timeout=PATIENCE / 4)
NOTEBOOK = "jupyterapp.shell.currentWidget"
KERNEL = f"{NOTEBOOK}.sessionContext.session.kernel"


class Lab:
    """One page of JupyterLab, with one notebook open at a time."""

    def __init__(self, page, server):
        self.page, self.server, self.folder = page, server, server.folder
        self.requests, self.large_messages, self.script_errors = [], [], []
        page.set_default_timeout(PATIENCE / 2)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.script_errors.append(error.stack))
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("websocket", self._watch)
        self.first_notebook = self.arrive()

    def arrive(self):
        """Go where `rolab lab` sends the browser, and say which notebook is in front."""
        self.url = self.server.url
        self.page.goto(self.url)
        self._wait_until_ready()
        return self.page.evaluate(f"{NOTEBOOK}.context.path")

    def _watch(self, socket):
        self.requests.append(socket.url)
        socket.on("framereceived", lambda f: len(f) > 1e6 and self.large_messages.append(len(f)))

    def _wait_until_ready(self):
        kernel = f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'", polling=200)
        self.page.evaluate(f"async () => {{ await ({kernel}).requestKernelInfo() }}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def close_all(self):
        self.page.evaluate("""async () => {
            await jupyterapp.serviceManager.sessions.shutdownAll();
            for (const widget of [...jupyterapp.shell.widgets("main")]) widget.context?.dispose();
            for (const widget of [...jupyterapp.shell.widgets("main")])
                if (widget.context) widget.dispose();
        }""")

    def open(self, name):
        """Close what is open, unsaved, and open this notebook with a fresh kernel."""
        self.close_all()
        self.large_messages.clear()
        self.command("docmanager:open", path=f"{name}.ipynb")
        self._wait_until_ready()

    def run_all(self):
        """Run All, and return the seconds that it took."""
        start = time.perf_counter()
        self.command("notebook:run-all-cells")
        return time.perf_counter() - start

    def run_lesson(self, name):
        self.open(name)
        return self.run_all()

    def run_cells(self, name, *cells):
        """Run All on a new notebook made of these cells."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        return self.run_lesson(name)

    def reload(self):
        self.command("docmanager:save")
        path = self.page.evaluate(f"{NOTEBOOK}.context.path")
        self.page.goto(f"{self.url.split('/lab')[0]}/lab/tree/{path}")
        self._wait_until_ready()

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
        self._wait_until_ready()

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {theme}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def sources(self):
        return self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells.map(cell => cell.source)")

    def outputs(self):
        """(cell number, output) for every output in the notebook."""
        cells = self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
        return [(n, output) for n, cell in enumerate(cells) for output in cell.get("outputs", [])]

    def scroll_to(self, number):
        self.page.evaluate(f"n => {NOTEBOOK}.content.scrollToItem(n, 'center')", number)
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{number}']:visible")

    def _widgets(self, starting=""):
        for number, output in self.outputs():
            data = output.get("data", {})
            text = "".join(data.get("text/plain", ""))
            if "application/vnd.jupyter.widget-view+json" in data and text.startswith(starting):
                yield number, text

    def _drawn(self, number):
        panel = self.scroll_to(number).locator(".rolab-panel")
        panel.locator(".rolab-view[data-drawn]").wait_for(state="attached")
        return panel

    def panels(self):
        """Each panel in turn, scrolled into view and drawn."""
        for number, text in self._widgets("["):
            if not text.startswith("[Predict"):
                yield self._drawn(number)

    def panel(self, title):
        """The first panel whose title starts so, scrolled into view and drawn."""
        return self._drawn(next(self._widgets(f"[{title}"))[0])

    def question(self, index=0):
        return self.scroll_to([*self._widgets("[Predict")][index][0]).locator(".rolab-question")

    def problems(self):
        """Errors and warnings in the outputs, the panels and the page's own scripts."""
        found = [
            o for _, o in self.outputs() if o["output_type"] == "error" or o.get("name") == "stderr"
        ]
        for panel in self.panels():
            found += filter(None, panel.locator(".rolab-error").all_text_contents())
        found += self.page.locator(".jp-OutputArea", has_text="Error displaying").all_inner_texts()
        return found + [error for error in self.script_errors if "blob:" in (error or "")]

    def outside_requests(self):
        here = urlsplit(self.url).netloc
        sent = [urlsplit(url) for url in self.requests]
        return [u.geturl() for u in sent if u.scheme not in ("blob", "data") and u.netloc != here]


def picture_of(panel):
    """A fingerprint of what plotly has really drawn."""
    return hash(tuple(panel.locator(".main-svg").evaluate_all("all => all.map(e => e.innerHTML)")))


@contextmanager
def redrawing(panel):
    """Wait, at the end of the block, until the panel has drawn again."""
    view = panel.locator(".rolab-view")
    before = view.get_attribute("data-drawn")
    yield
    expect(view).not_to_have_attribute("data-drawn", before)


def slider_of(panel, label):
    """The handle of the slider with this label. Arrow keys, Home and End move it."""
    return panel.locator(".widget-slider", has_text=label).locator(".noUi-handle")


@contextmanager
def serving(*flags):
    with (
        TemporaryDirectory() as scratch,
        Server(Path(scratch)) as server,
        sync_playwright() as play,
    ):
        # Without a Chromium on the PATH, Playwright uses the one that it installed.
        browser = play.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield Lab(browser.new_page(viewport={"width": 1280, "height": 720}), server)
        browser.close()


def served_at(server, log):
    """The address, with its token, once the server has logged it."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+\s", log.read_text())):
        if server.poll() is not None or time.monotonic() > deadline:
            server.terminate()
            raise AssertionError(log.read_text())
        time.sleep(0.2)
    return found.group().strip()


class Server:
    """`rolab lab`, as for a student who has not activated the environment."""

    def __init__(self, scratch):
        self.scratch, self.folder = scratch, scratch / "course"
        self.log = scratch / "server.log"
        other = scratch / "JUPYTER_DATA_DIR" / "kernels" / "python3" / "kernel.json"
        other.parent.mkdir(parents=True)  # they have another "python3" kernel, too
        elsewhere = repr(str(other.parent))  # and settings of their own, which name a folder
        (scratch / "JUPYTER_CONFIG_DIR").mkdir()
        (scratch / "JUPYTER_CONFIG_DIR" / "jupyter_lab_config.py").write_text(
            f"c.ServerApp.root_dir = c.ServerApp.preferred_dir = {elsewhere}\n"
            f"c.FileContentsManager.root_dir = {elsewhere}\nc.LabApp.default_url = '/lab/tree/old'"
        )
        other.write_text('{"argv": ["no-python"], "display_name": "Other", "language": "python"}')

    def __enter__(self):
        homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        environment = {**os.environ, **{name: str(self.scratch / name) for name in homes}}
        environment["HOME"] = str(self.scratch)
        paths = [path for path in os.get_exec_path() if path != str(Path(sys.executable).parent)]
        environment |= {"PATH": os.pathsep.join(paths), "JUPYTER_PREFER_ENV_PATH": "0"}
        options = ["--no-browser", "--expose-app-in-browser", "--ip=127.0.0.1"]
        options.append("--port=0")  # two servers that start together would both choose 8888
        options.append(f"--MappingKernelManager.kernel_info_timeout={PATIENCE / 1000}")
        command = [sys.executable, "-m", "rolab", "lab", self.folder, *options]
        with self.log.open("w") as file:
            self.process = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
        self.url = served_at(self.process, self.log)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(60)
