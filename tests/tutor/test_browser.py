"""The page and the widget, in Chromium. Set MWP_SCREENSHOTS to a folder to keep pictures of them."""

import pytest
from playwright.sync_api import expect

import mwplib

HALF = """format = 1
topic = "Halves"
formula = "a / (2 * a)"
wordings = ['Find $\\frac{{a}}{2 \\times {a}}$.']
quantities.a = { min = 3, max = 30 }
"""


@pytest.fixture
def show(browser, tmp_path):
    """Opens a quiz with no network, and checks at the end that it asked for nothing and raised nothing."""
    page, noise = browser.new_page(offline=True, viewport={"width": 800, "height": 720}), []
    page.on("pageerror", lambda error: noise.append(error))
    page.on("request", lambda request: request.url.endswith("quiz.html") or noise.append(request.url))

    def opened(exercises):
        mwplib.export_quiz(exercises, "html", tmp_path / "quiz.html")
        page.goto((tmp_path / "quiz.html").as_uri())
        return page, page.locator("form")

    yield opened
    page.close()
    assert noise == []


def answer(form, typed):
    form.get_by_label("Answer").fill(typed)
    form.get_by_label("Answer").press("Enter")
    return form.locator(".verdict").inner_text()


def test_the_page_marks_as_the_library_does(show, tmp_path):
    (tmp_path / "half.toml").write_text(HALF)
    [exercise] = mwplib.quiz(count=1, families=tmp_path / "half.toml")
    page, form = show([exercise])
    for typed in ["0.6", "−0.5", "5", "1 1/2"]:
        assert answer(form, typed).startswith("Not yet.") and not exercise.mark(typed).right
    expect(page.locator("#score")).to_have_text("0 of 1 right")
    for typed in ["0.5", ".5", "1/2", "0,5", " 50% ", "x = 5e-1"]:
        assert answer(form, typed).startswith("Right.") and exercise.mark(typed).right
    expect(page.locator("#score")).to_have_text("1 of 1 right")
    assert all(answer(form, typed).startswith("Type a number") for typed in ["", "1/0", "constructor", "1..2"])
    numerator, denominator = (each.bounding_box() for each in form.locator(".question mfrac > *").all())
    assert numerator["y"] + numerator["height"] <= denominator["y"]


def test_choices_hints_and_printing(show, picture):
    exercises = mwplib.quiz(["Perceptrons", "Logistic regression"], 4, 3, "choice")
    page, forms = show(exercises)
    form, wrong = forms.first, next(each for each in exercises[0].options if not each.right)
    form.locator(f"[value='{wrong.text}']").check()
    form.get_by_role("button", name="Check").click()
    expect(form.locator(".verdict p:visible")).to_have_text(f"Not yet. {wrong.feedback}")
    for count in range(sum(map(len, exercises[0].hints.stages().values()))):
        expect(form.locator(".hints p:visible")).to_have_count(count)
        form.locator(".next").click()
        if count == 4:
            picture(page, "quiz")
    expect(form.locator(".next")).to_be_disabled()
    form.locator(".reveal").click()
    for index, exercise in enumerate(exercises):
        forms.nth(index).locator(f"[value='{next(each.text for each in exercise.options if each.right)}']").check()
        forms.nth(index).get_by_role("button", name="Check").click()
    expect(page.locator("#score")).to_have_text("3 of 4 right")  # the first was read from its solution
    page.reload()
    page.emulate_media(media="print")
    expect(page.locator("button:visible, .hints p:visible, .solution:visible")).to_have_count(0)
    expect(page.locator(".question:visible")).to_have_count(4)
    picture(page, "print")


def test_an_instructors_text_is_shown_as_text(show, awkward):
    page, form = show(mwplib.quiz(count=1, families=awkward[0]))
    expect(form.locator(".question")).to_contain_text(awkward[1])
    expect(page.locator("img, u, i, [href]")).to_have_count(0)


def test_the_widget_in_jupyterlab(lab, picture, tmp_path):
    (tmp_path / "half.toml").write_text(HALF)
    page = lab("import mwplib\nmwplib.Tutor(seed=1, families='half.toml')")
    tutor = page.locator(".jp-OutputArea")
    expect(tutor.locator("mfrac")).to_be_visible()
    tutor.get_by_placeholder("Your answer").press_sequentially("0,5\n")
    expect(tutor).to_contain_text("Score: 1 of 1")
    tutor.get_by_placeholder("Or type").fill(
        "Omar has $20. He spends $3 on tea and $5 on cake. How much money is left?"
    )
    tutor.get_by_role("button", name="Ask").click()
    expect(tutor).to_contain_text("Omar has $20. He spends $3 on tea")
    for shown in "Arithmetic", "You need", "First work out":
        tutor.get_by_role("button", name="Hint").click()
        expect(tutor).to_contain_text(shown)
    for typed, shown in ("17", "Not yet. This forgets to"), ("12", "Score: 2 of 2"):
        tutor.get_by_placeholder("Your answer").fill(typed)
        tutor.get_by_role("button", name="Check").click()
        expect(tutor).to_contain_text(shown)
    expect(tutor.locator("svg text")).to_have_count(5)
    picture(page, "widget")
