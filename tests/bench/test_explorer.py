"""The explorer, from code and in JupyterLab."""

from playwright.sync_api import expect

import mwplib


def test_without_the_corpus_it_shows_tags_and_says_how_to_fetch_the_text(tmp_path, monkeypatch):
    monkeypatch.setenv("MWP_MIRROR", str(tmp_path))
    explorer = mwplib.Explorer("cpu")
    explorer.run.value, explorer.show.value = "full-svamp-seed0", "wrong operator"
    assert set(explorer.listed.error) == {"wrong operator"}
    assert ">n1</text>" in explorer.detail.value and "load_predictions(text=True)" in explorer.detail.value


def test_every_test_set_of_a_solver_can_be_read():
    explorer = mwplib.Explorer("cpu")
    explorer.run.value = "solver-drilled-seed0"
    for index in range(len(explorer.test_set.options)):
        explorer.test_set.index = index
        explorer.show.value = "all problems"
        assert explorer.listed.id.iloc[0] in explorer.detail.value


def test_in_jupyterlab(lab, picture):
    page = lab("import mwplib\nmwplib.Explorer('cpu')")
    explorer = page.locator(".jp-OutputArea")
    explorer.get_by_label("Run", exact=True).select_option("full-seed0")
    explorer.get_by_label("Test set").select_option(label="course (grouped)")
    explorer.get_by_label("Compare with").select_option("no-gnn-seed0")
    expect(explorer).to_contain_text("that both were tested on")
    listing = explorer.locator("select[size]")
    listing.select_option(index=2)
    problem, _, question = listing.locator("option").nth(2).inner_text().replace("\xa0", " ").partition("  ")
    expect(explorer.locator("p", has_text=problem)).to_contain_text(question[:40])
    expect(explorer.locator("svg:has(title)")).to_have_count(3)
    picture(page, "explorer")
