"""The manual's examples run, and its links and figures are there."""

import pkgutil
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(python|sh|yaml|toml)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, command):
    """A block whose first line is a comment with a file's name is saved as that file."""
    shutil.copytree(ROOT / "examples", "examples")
    sys.path.append(str(Path.cwd()))
    names = {}
    for language, code in BLOCK.findall(page.read_text()):
        if saved_as := re.match(r"# (\S+\.\w+)\n", code):
            Path(saved_as[1]).write_text(code)
        elif language == "python":
            exec(code, names)
        elif language == "sh":
            for line in filter(None, code.replace("\\\n", " ").splitlines()):
                program, *arguments = shlex.split(line, comments=True)
                status, _, error = command(*arguments)
                assert (program, status) == ("dbpartition", 0), f"{line}\n{error}"


def test_every_name_in_the_reference_exists():
    for section in (ROOT / "docs" / "reference.md").read_text().split("All are in `")[1:]:
        package = section.partition("`")[0]
        for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE):
            first, *others = re.findall(r"`(.*?)`", cell)
            module = ".".join([package, *first.split(".")[:-1]])
            for name in (f"{package}.{first}", *(f"{module}.{other}" for other in others)):
                assert pkgutil.resolve_name(name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_figures_are_filled_in(page):
    text = page.read_text()
    assert not re.search(r"<!-- figures: .* -->\s*<!-- /figures -->", text)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text()
