"""A workbook's sheets as rows of text. This travels to another process, so it imports only ``markup``."""

import io
from datetime import timedelta
from typing import Any, Literal, TypedDict

from dbpartition.coach.roster.workbook.markup import Markup, read_markup

MAX_CELLS = 1_000_000
MAX_LINES = 10_000

Failure = Literal["too large", "damaged", "protected"]


class Sheet(TypedDict):
    """``rows`` is None for a sheet that is too large."""

    name: str
    hidden: bool
    rows: list[list[str]] | None
    markup: Markup | None


def read_sheets(data: bytes, only: list[str] | None = None) -> list[Sheet] | Failure:
    import python_calamine as calamine

    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            about.name: Sheet(
                name=about.name,
                hidden=about.visible != calamine.SheetVisibleEnum.Visible,
                rows=None,
                markup=None,
            )
            for about in workbook.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        }
        loaded = [found for name in (sheets if only is None else only) if (found := _load(workbook, name))]
        cells = 0
        for content, merges in sorted(loaded, key=lambda found: _size(found[0])):
            if (cells := cells + _size(content)) > MAX_CELLS:
                break
            rows = content.to_python(skip_empty_area=False, preserve_errors=True)
            if sum(any(cell != "" for cell in row) for row in rows) <= MAX_LINES:
                markup = read_markup(data, content.name)
                markup["merges"] += merges
                sheets[content.name]["markup"] = markup
                sheets[content.name]["rows"] = [[_text(cell) for cell in row] for row in rows]
    except calamine.PasswordError:
        return "protected"
    except MemoryError:
        return "too large"
    except BaseException as error:  # A panic of the library is no Exception.
        return "too large" if _is_about_size(error) else "damaged"
    return list(sheets.values())


def _load(workbook: Any, name: str) -> tuple[Any, list[Any]] | None:
    """A sheet and its merges; None for one that the library refuses as too large."""
    import python_calamine as calamine

    try:
        content = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []
    except BaseException as error:
        if _is_about_size(error):
            return None
        raise
    return content, content.merged_cell_ranges


def _is_about_size(error: BaseException) -> bool:
    """Tell from its words whether the library's error is about size. The second comes with 32 bits, as in the app."""
    return "limit" in str(error) or "capacity overflow" in str(error)


def _size(content: Any) -> int:
    last_row, last_column = content.end or (0, 0)
    return (last_row + 1) * (last_column + 1)


def _text(cell: Any) -> str:
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    return f"{cell:.10g}" if isinstance(cell, float) else str(getattr(cell, "value", cell))
