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


def test_the_page_marks_as_the_library_does(show, marked):
    _, forms = show([exercise for exercise, _ in marked])
    for index, (_, cases) in enumerate(marked):
        for typed, expected in cases:
            shown = forms.nth(index).evaluate("(form, typed) => mark(form, typed).dataset.case", typed)
            assert (typed, shown) == (typed, expected)


def test_mathematics_is_drawn(show, tmp_path):
    (tmp_path / "half.toml").write_text(HALF)
    _, form = show(mwplib.quiz(count=1, families=tmp_path / "half.toml"))
    assert answer(form, "½").startswith("Right.")
    numerator, denominator = (each.bounding_box() for each in form.locator(".question mfrac > *").all())
    assert numerator["y"] + numerator["height"] <= denominator["y"]


def choose(form, option):
    form.locator(f"[value='{option.text}']").check()
    form.get_by_role("button", name="Check").click()


def test_only_a_first_try_counts(show):
    exercises = mwplib.quiz("Logistic regression", 3, 3, "choice")
    page, forms = show(exercises)
    right, wrong = (
        [next(o for o in each.options if o.right is is_right) for each in exercises] for is_right in (True, False)
    )
    choose(forms.nth(0), wrong[0])
    expect(forms.nth(0).locator(".verdict p:visible")).to_have_text(f"Not yet. {wrong[0].feedback}")
    forms.nth(1).locator(".reveal").click()
    for index in range(3):
        choose(forms.nth(index), right[index])
    expect(page.locator("#score")).to_have_text("1 of 3 right at the first try")
    expect(page.locator(".outcome")).to_contain_text(["later try", "solution was shown", "Counted"])


def test_a_request_for_another_digit_costs_no_try(show):
    [exercise] = mwplib.quiz("sigmoid", 1)
    page, form = show([exercise])
    assert "another digit" in answer(form, f"{exercise.answer:.1f}")
    answer(form, f"{exercise.answer:.5f}")
    expect(page.locator("#score")).to_contain_text("1 of 1")


def test_work_is_kept_and_can_be_reset(show):
    exercises = [*mwplib.quiz("dense_weight_count", 1), *mwplib.quiz("sigmoid", 1, kind="choice")]
    page, forms = show(exercises)
    answer(forms.first, str(exercises[0].answer))
    forms.first.locator(".next").click()
    choose(forms.last, next(option for option in exercises[1].options if not option.right))

    def expect_work(done):
        expect(page.locator("#score")).to_contain_text(f"{done} of 2")
        expect(forms.first.get_by_label("Answer")).to_have_value(str(exercises[0].answer) * done)
        expect(page.locator(".hints p:visible, :checked, .verdict p:visible")).to_have_count(4 * done)

    page.reload()
    expect_work(1)
    page.goto("about:blank")
    page.go_back()
    expect_work(1)
    for button, done in ("Reset", 0), ("Undo", 1), ("Reset", 0):
        page.get_by_role("button", name=button).click()
        expect_work(done)
    page.reload()
    expect_work(0)


def test_a_worked_page_prints_as_a_blank_worksheet(show, picture):
    exercises = [*mwplib.quiz("gd_step_theta", 2, 1), *mwplib.quiz("tip", 2, kind="choice")]
    page, forms = show(exercises)
    answer(forms.first, exercises[0].options[1].text)
    for count in range(len(exercises[0].hints.ladder)):
        expect(forms.first.locator(".hints p:visible")).to_have_count(count)
        forms.first.locator(".next").click()
        if count == 3:
            picture(page, "quiz")
    expect(forms.first.locator(".next")).to_be_disabled()
    forms.first.locator(".reveal").click()
    choose(forms.last, exercises[-1].options[0])
    page.emulate_media(media="print")
    expect(page.locator(":is(button, input, .hints p, .solution, .verdict p, .outcome):visible")).to_have_count(0)
    expect(page.locator(".question:visible")).to_have_count(4)
    picture(page, "print")


def test_on_a_phone(show, picture):
    page, forms = show(
        mwplib.quiz(["Convolutional neural networks", "Recurrent neural networks", "State machines and MDPs"], 6)
    )
    page.set_viewport_size({"width": 360, "height": 640})
    form, bar = forms.nth(2), page.locator("#bar")
    for button, shown in [(".next", ".hints p:visible")] * 3 + [(".reveal", ".solution")]:
        form.locator(button).evaluate("button => button.scrollIntoView({block: 'end'})")
        form.locator(button).click()
        expect(form.locator(shown).last).to_be_in_viewport(ratio=0.95)
    picture(page, "phone")
    assert bar.bounding_box()["height"] < 64 and page.evaluate("document.documentElement.scrollWidth") <= 360
    forms.last.locator(".reveal").focus()
    for _ in range(12):
        page.keyboard.press("Shift+Tab")
        focused = page.locator(":focus")
        assert focused.bounding_box()["y"] >= bar.bounding_box()["height"]
        expect(focused).to_have_css("outline-style", "solid")


def test_an_instructors_text_is_shown_as_text(show, awkward):
    page, form = show(mwplib.quiz(count=1, families=awkward[0]))
    expect(form.locator(".question")).to_contain_text(awkward[1])
    expect(page.locator("img, u, i, [href]")).to_have_count(0)


def test_the_widget_in_jupyterlab(lab, picture, tmp_path):
    (tmp_path / "half.toml").write_text(HALF)
    page = lab("import mwplib\nmwplib.Tutor(seed=1, families='half.toml')")
    tutor = page.locator(".jp-OutputArea")
    expect(tutor.locator("mfrac")).to_be_visible()
    box, own = tutor.get_by_placeholder("Your answer"), tutor.get_by_placeholder("Or type")
    box.fill("7")
    own.fill("Omar has $20. He spends $3 on tea and $5 on cake. How much money is left?")
    tutor.get_by_role("button", name="Hint").click()  # each box has now lost the focus
    expect(tutor).to_contain_text("Formula")
    expect(tutor.locator("mfrac")).to_be_visible()
    expect(tutor).not_to_contain_text("Score")
    box.fill("")
    box.press_sequentially("0,5\n")
    expect(tutor).to_contain_text("Score: 1 of 1")
    own.press("Enter")
    expect(tutor).to_contain_text("Omar has $20. He spends $3 on tea")
    for shown in "You need", "Step 1":
        tutor.get_by_role("button", name="Hint").click()
        expect(tutor).to_contain_text(shown)
    for typed, shown in ("17", "Not yet. This forgets to"), ("$12", "Score: 2 of 2"):
        box.fill(typed)
        tutor.get_by_role("button", name="Check").click()
        expect(tutor).to_contain_text(shown)
    expect(tutor.locator("svg text")).to_have_count(5)
    picture(page, "widget")
    tutor.get_by_role("button", name="Ask").click()
    expect(tutor).not_to_contain_text("Right.")
    box.press_sequentially("12\n")
    expect(tutor).to_contain_text("Right.")
    expect(tutor).to_contain_text("Score: 2 of 2")
    tutor.locator("select").select_option("Halves")
    expect(tutor.locator("mfrac")).to_be_visible()
