import pytest

import mwplib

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


# For each question and its key: what is typed, by the verdict that it must get.
MARKING = {
    ("Halve 1.", 0.5): {
        "right": [
            *("0.5", ".5", "1/2", "0,5", " 50% ", "50 percent", "x = 5e-1", "½", "≈0.5", "≈ .50", "about 0.5", "(1/2)"),
            *(r"\frac{1}{2}", r"$\dfrac12$", r"\(0.5\)", "5 × 10^-1", "sqrt(1/4)", "1/√4", "0.5 units"),
        ],
        "wrong": ["0.6", "−0.5", "5", "1 1/2", "1½", "0.5 million", "0.5%", "0.5π", "1"],
        "unit": ["0.5 squared", "0.5x", "0.5 constructor", "0.5!", "$0.5", "0.5²"],
        "unread": ["", "1/0", "constructor", "1..2", "1 - 0.5", "0.5 or 2", "sqrt(-1)", "ln(0)", "/2", "1/"],
    },
    ("How many figs are in 1 box?", 15): {
        "right": ["15", "15.0", "15 figs", "+15", "30/2", "1¼ dozen"],
        "wrong": ["15k", "15 K", "15 thousand", "15 dozen", "15%", "15 hundred figs"],
        "unit": ["15m", "15 M", "15 halves", "15 kg", "15 lakh", "15 and a half"],
    },
    ("Take 1.", 4): {
        "right": [r"\frac{8}{2}", "sqrt(16)", r"\sqrt{16}", "four"],
        "wrong": ["4π", "4 pi", r"4\pi", "4√2"],
    },
    ("A fee of $1 grows. What is it now?", 504): {
        "right": ["504", "$504", "$ 504.00", "504 dollars", "504$", r"\$504"],
        "unit": ["504 cents", "504¢", "504c", "€504"],
    },
    ("A rope of 1 m is cut. How many centimeters are left?", 1250): {
        "right": ["1250 cm", "1,250 centimeters", "1 250cm", "1.25k", "1.250,0"],
        "unit": ["1250 m", "1250 meters"],
    },
    ("What percent is 1 part?", 25): {"right": ["25", "25%", "25 per cent"], "wrong": ["0.25"]},
    ("Find the root for 1.", "sqrt(85)"): {
        "right": ["sqrt(85)", "√85", "9.22", "9.2195", "85/√85"],
        "digits": ["9.2"],
        "wrong": ["9", "9.3", "9.21", "85"],
    },
    ("Round 1.", 0.8865): {"right": ["0.8865", "0.887", "88.7%"], "digits": ["0.89", "0.9", "89%"], "wrong": ["0.87"]},
    ("Is 1 small?", "a < 2"): {"right": ["1", "Yes", "true"], "wrong": ["0", "no"]},
}


@pytest.fixture(scope="session")
def marked(tmp_path_factory):
    """Exercises, each with pairs of a typed answer and its verdict. Each knows a mistake that gives 0.89."""
    path, found = tmp_path_factory.mktemp("marking") / "case.toml", []
    for (question, key), verdicts in MARKING.items():
        path.write_text(
            f"""format = 1
            topic = "Marking"
            formula = "{key}"
            wordings = ['{question.replace("1", "{a}")}']
            quantities.a.choose = [1]
            mistakes = [{{ formula = "0.89", feedback = "A mistake." }}]""",
            encoding="utf-8",
        )
        cases = [(typed, verdict) for verdict, answers in verdicts.items() for typed in answers]
        found.append((mwplib.quiz(count=1, families=path)[0], cases))
    return found
