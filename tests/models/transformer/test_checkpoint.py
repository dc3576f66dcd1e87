import re

import pytest

import mwplib
from mwplib import paths
from mwplib.generators import toy_stories


@pytest.fixture(scope="module")
def snippet(tmp_path_factory):
    """What the last snippet of docs/machines.md leaves behind, run as it stands in a study's folder."""
    folder = tmp_path_factory.mktemp("study")
    (folder / "notebooks").mkdir()
    (folder / "notebooks" / "00_start_here.ipynb").touch()
    page, names = (paths.project() / "docs" / "machines.md").read_text(encoding="utf-8"), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1], names)
    return folder / "results", names


def test_the_snippet_for_a_host_without_jupyter_writes_a_record(snippet):
    scores = mwplib.load_scores("quick", snippet[0]).set_index("metric")
    assert scores.run["value"] == "type3-prefix-seed0"
    assert scores.value["value"] > 25


def test_a_checkpoint_answers_a_typed_question(snippet):
    out, names = snippet
    with pytest.raises(mwplib.InputError, match="is missing"):
        mwplib.load_model("type3-prefix-seed0", "quick", out)
    with names["results"].new_checkpoint(names["run"]) as draft:
        names["model"].store(draft)
    problem = toy_stories.generate(1, number_words=False)[0]
    found = mwplib.load_model("type3-prefix-seed0", "quick", out).solve(problem.text)
    greedy = mwplib.parse(names["decoding"].translate(names["model"], [problem])[0], "prefix")
    assert greedy.substitute(problem.values) in [each.expression for each in found.candidates]
    assert 0 < sum(each.probability for each in found.candidates) <= 1.01
    assert found.attention.weights.shape == (len(found.attention.written), len(found.attention.tokens))
