import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from hypothesis import settings

from mwplib import cli
from mwplib.corpora import arithmetic

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def mirror():
    if not os.environ.get("MWP_MIRROR"):
        pytest.skip("needs the public corpora: set MWP_MIRROR")


@pytest.fixture
def beads():
    text = "Ines has 16 beads and loses 7. She sells the rest for 8 dollars each. What does she earn?"
    return arithmetic.prepare(arithmetic.Row("own/1", text, ["x = ((16 - 7) * 8)"], "72")).problem


@pytest.fixture
def mwp(monkeypatch, capsys):
    """Call the command in this process. Returns its status, output and messages."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["mwp", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return call


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (path := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def picture():
    """Keeps a picture of a page, if MWP_SCREENSHOTS names a folder."""

    def take(page, name, **options):
        if folder := os.environ.get("MWP_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png", **options)

    return take


@pytest.fixture
def server(tmp_path):
    """The address and the token of a JupyterLab of our own, in `tmp_path`."""
    folders = {f"JUPYTER_{name}_DIR": str(tmp_path / ".jupyter") for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    variables = os.environ | folders | {"JUPYTER_TOKEN": secrets.token_hex()}
    with subprocess.Popen(command, cwd=tmp_path, env=variables, stderr=subprocess.DEVNULL) as process:
        try:
            while not list(tmp_path.glob(".jupyter/jpserver-*-open.html")):
                assert process.poll() is None
                time.sleep(0.2)
            info = json.loads(next(tmp_path.glob(".jupyter/jpserver-*.json")).read_text())
            yield info["url"], info["token"]
        finally:
            process.terminate()


@pytest.fixture
def lab(browser, server, tmp_path):
    """Runs some code as a notebook's one cell, and gives the page."""
    from playwright.sync_api import expect

    page = browser.new_page(viewport={"width": 1300, "height": 1000})

    def run(code):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
        nbformat.write(notebook, tmp_path / "widget.ipynb")
        expect.set_options(timeout=60_000)
        page.goto("{}lab/tree/widget.ipynb?token={}".format(*server))
        expect(page.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        return page

    yield run
    page.close()
