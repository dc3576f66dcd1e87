"""Copy the report's tables into the pages that show them. A page's table is known by its header."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = {"README.md": ["claims", "findings", "solver-targets"], "docs/model-card.md": ["solver-sets"]}
TABLE = r"(?:\|.*\n)+"


def main() -> None:
    for page, tables in PAGES.items():
        text = (ROOT / page).read_text(encoding="utf-8")
        for name in tables:
            [grid] = re.findall(TABLE, (ROOT / "results/cpu/tables" / f"{name}.md").read_text(encoding="utf-8"))
            [old] = re.findall(re.escape(grid.splitlines()[0]) + "\n" + TABLE, text)
            text = text.replace(old, grid)
        (ROOT / page).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
