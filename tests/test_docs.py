"""The docs' Python snippets and the docstrings' examples run, and the reference lists the public API."""

import doctest
import importlib
import inspect
import re

import pytest

import mwplib
from mwplib import paths

ROOT = paths.project()
PUBLIC = [*mwplib.__all__, "Explorer", "Tutor"]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("mwplib/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def snippets(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(importlib.import_module(module))
    assert tried and not failed


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_and_is_in_the_reference(name):
    public = getattr(mwplib, name)
    assert ">>> " in public.__doc__
    if inspect.isfunction(public):
        assert all(f"{argument}: " in public.__doc__ for argument in inspect.signature(public).parameters)
        call = f"{name}({', '.join(inspect.signature(public).parameters)})"
        assert f"`{call}`" in (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    else:
        assert f"`{name}" in (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["solving.md", "teaching.md", "study.md"])
def test_a_pages_snippets(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert snippets(page)
    exec("\n".join(snippets(page)), {})


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("d*/*.md"), *ROOT.glob("notebooks/*.ipynb")], ids=str)
def test_a_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(
        r"(?<!\w)\[[^\[\]]*(?<!\")\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
