"""The page's templates, which escape everything that they are given, and the files that it loads."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from dbpartition.editor.views import TEMPLATE_FILTERS, TEMPLATE_GLOBALS

TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader(__package__), PackageLoader("dbpartition.coach.sheets", "art")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@lru_cache(maxsize=2000)
def _drawn(macro: Callable[..., str], *arguments: Hashable) -> str:
    """What an imported macro draws, which depends on its arguments alone. Few people change between pages."""
    return macro(*arguments)


def _style_sheets() -> list[str]:
    """In the order of their names, so one with a higher number overrules one with a lower."""
    return TEMPLATES.list_templates(extensions=["css"])


TEMPLATES.globals.update(TEMPLATE_GLOBALS, drawn=_drawn, style_sheets=_style_sheets)
TEMPLATES.filters.update(TEMPLATE_FILTERS)

FONT_PACKAGE = "xstatic.pkg.roboto_fontface"
FONT_FILES = [f"data/fonts/roboto/Roboto-{weight}.woff2" for weight in ("Regular", "Medium", "Bold")]


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{template}.html.jinja").render(values).strip()


def static_files() -> dict[str, Path]:
    """By the names under which the page asks for them."""
    package = find_spec(FONT_PACKAGE)
    assert package is not None
    fonts = (Path(str(package.origin)).parent / file for file in FONT_FILES)
    return {path.name: path for path in (*Path(__file__).with_name("static").iterdir(), *fonts)}
