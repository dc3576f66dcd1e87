"""papermill, in a process that ends when its standard input closes, and so when the runner dies.

Otherwise a runner that was killed would leave a training behind, with no lock on its folder. The kernel ends with it.
"""

import os
import threading

from papermill.cli import papermill


def _watch() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_watch, daemon=True).start()
    papermill()
