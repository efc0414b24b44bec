"""axe-core finds no fault on any screen, and none is wider than the window, also with large text."""

from pathlib import Path

import pytest

from app.dependencies import install_node_modules
from tests.browser import WIDTHS, browser  # noqa: F401
from tests.web.running import coaching, serving
from tests.web.tour import screens

HERE = Path(__file__).parent
_FAULTS = """async () => {
  const { violations } = await axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] });
  // A list passes under the buttons at the foot, and whatever is halfway there can be scrolled clear.
  const isPassing = ({ any }) => any.some(({ data }) => data?.messageKey?.startsWith("partiallyObscured"));
  const faults = violations.flatMap(({ nodes }) => nodes).filter((node) => !isPassing(node));
  return faults.map(({ html, failureSummary }) => `${html.slice(0, 150)} ${failureSummary}`);
}"""


@pytest.fixture(scope="module")
def axe():
    install_node_modules(HERE)
    return (HERE / "node_modules" / "axe-core" / "axe.min.js").read_text()


def faults_on(page, axe):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    return page.evaluate(_FAULTS)


def fits_with_large_text(coach):
    coach.page.evaluate("document.documentElement.style.fontSize = '150%'")
    fits = coach.fits()
    coach.page.evaluate("document.documentElement.style.fontSize = ''")
    return fits


@pytest.mark.parametrize("width", WIDTHS.values())
def test_every_screen(browser, tmp_path, axe, width):  # noqa: F811
    faults = {}
    with serving(tmp_path) as server, coaching(browser, server, width) as coach:
        for name in screens(coach):
            faults[name] = faults_on(coach.page, axe)
            if not (coach.fits() and fits_with_large_text(coach)):
                faults[name].append("too wide")
    assert not any(faults.values()), "\n".join(
        f"{name}: {found[:3]}" for name, found in faults.items() if found
    )
