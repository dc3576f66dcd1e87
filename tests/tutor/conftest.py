import pytest

AWKWARD = r"If a < b & c > {{d}} ~ e = 2*3*4 #1: </script><b>x</b> \ // %50% costs $5 or $6, add {a} to {b}."
FAMILY = f"""format = 1
topic = "R&D <i>::{{}}"
formula = "a + b"
wordings = ['{AWKWARD} Use $\\text{{<img src=x>}} \\href{{javascript:x}}{{y}} < z$.']
quantities.a = {{ label = "<u>a</u>", min = 1, max = 4 }}
quantities.b = {{ min = 11, max = 13 }}
mistakes = [{{ formula = "b - a", feedback = "Use + & not ~ or = in {{a}} #2 </script>" }}]
"""


@pytest.fixture
def awkward(tmp_path):
    """An instructor's family of 12 questions, and text that its question and its feedback must show."""
    (tmp_path / "mine.toml").write_text(FAMILY.replace("{{d}}", "{1, 2}"), encoding="utf-8")
    shown = AWKWARD.replace("{{d}}", "{1, 2}").partition(" {a}")[0]
    return tmp_path / "mine.toml", shown, "Use + & not ~ or = in {a} #2 </script>"
