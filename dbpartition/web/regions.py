"""Parts of the page that are drawn from templates, which escape everything that they are given."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from nicegui import ui

from dbpartition.editor.views import TEMPLATE_FILTERS, TEMPLATE_GLOBALS

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(TEMPLATE_GLOBALS)
_TEMPLATES.filters.update(TEMPLATE_FILTERS)


class Region(ui.element, component="static/region.js"):
    def __init__(self, template: str) -> None:
        super().__init__()
        self.template = _TEMPLATES.get_template(f"{template}.html.jinja")
        self.classes(f"region-{template}")

    def draw(self, **values: Any) -> None:
        if (html := self.template.render(values).strip()) != self.props.get("html"):
            self.props["html"] = html
