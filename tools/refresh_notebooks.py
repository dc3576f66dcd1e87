"""Execute notebooks with their defaults and keep the outputs, which nbval then holds them to.

python tools/refresh_notebooks.py 08 09    (all of them, if none is named)
"""

import sys
from importlib.metadata import version
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True)
    client.execute(cwd=str(FOLDER))
    for cell in notebook.cells:
        if cell.cell_type == "code":  # progress bars and the frameworks' logs belong to one machine
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.mwplib = version("mwplib")  # by which `mwp run` knows an outdated copy
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sorted(FOLDER.glob("*.ipynb")):
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            print(path.name, flush=True)
            refresh(path)
