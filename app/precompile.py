"""Inside Pyodide: compile the modules and the templates, and draw the document that loads the app."""

import py_compile
import sys
from pathlib import Path

WITHOUT_DOCSTRINGS = 2


def compile_modules(folder: Path) -> None:
    """Each source gives way to its bytecode."""
    for source in sorted(folder.rglob("*.py")):
        is_own = source.is_relative_to("/app/dbpartition")
        py_compile.compile(
            str(source),
            cfile=str(source.with_suffix(".pyc")),
            doraise=True,
            optimize=0 if is_own else WITHOUT_DOCSTRINGS,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()


def compile_templates() -> None:
    from dbpartition.coach.sheets.link import FOLDER
    from dbpartition.coach.sheets.markup import link_page
    from dbpartition.web import markup
    from dbpartition.web.device.tab import COMPILED_TEMPLATES, use_compiled_templates

    Path(COMPILED_TEMPLATES).mkdir()
    use_compiled_templates()
    for name in markup.TEMPLATES.list_templates():
        markup.TEMPLATES.get_template(name)
    Path(COMPILED_TEMPLATES, FOLDER).mkdir()
    Path(COMPILED_TEMPLATES, FOLDER, "index.html").write_bytes(link_page())
    Path(COMPILED_TEMPLATES, "index.html").write_text(markup.render("shell", app=True))


compile_modules(Path("/stdlib"))
compile_modules(Path("/app"))
sys.path.append("/app")
compile_templates()
