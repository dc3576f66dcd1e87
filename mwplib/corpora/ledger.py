"""The account of the four arithmetic corpora: a row a problem, by id, with no text."""

import pandas as pd

from mwplib import files, paths
from mwplib.corpora import arithmetic, duplicates

COLUMNS = ["id", "status", "reason", "copy_of", "group"]


def count() -> pd.DataFrame:
    """From the corpora. `copy_of` is the first problem with the same words and numbers; `group`, of near-duplicates."""
    entries = arithmetic.ledger()
    first: dict[object, str] = {}
    kin = {
        problem.id: (first.setdefault(problem.fingerprint, problem.id), problem.group)
        for problem in duplicates.with_groups([entry.problem for entry in entries if entry.problem])
    }
    return pd.DataFrame([(e.id, e.status, e.reason, *kin.get(e.id, ("", ""))) for e in entries], columns=COLUMNS)


def committed() -> pd.DataFrame:
    """What `count` gives, without a download. `python -m mwplib.corpora.ledger` writes it again."""
    return files.from_csv((paths.project() / "data" / "ledger.csv").read_text(encoding="utf-8"), COLUMNS)


if __name__ == "__main__":
    files.write_text(paths.project() / "data" / "ledger.csv", files.to_csv(count()))
