"""A workbook as rows of text, read in a process of its own.

The workbook library allocates a sheet's whole rectangle, and aborts the process when it cannot. A few
kilobytes with one far-away cell ask for gigabytes, so the reading is done elsewhere, under a cap.
"""

import contextlib
import io
import os
import sys
from typing import Literal

MAX_MEMORY = 400 * 2**20
MAX_CELLS = 1_000_000
MAX_SECONDS = 20

Sheet = tuple[str, bool, list[list[str]]]
"""Its name, whether it is hidden, and its rows."""

Failure = Literal["too large", "damaged", "protected"]


def unpack(data: bytes) -> list[Sheet] | Failure:
    import cloudpickle

    from dbpartition.runtime.processes import Process, ProcessDied

    # As code, since importing the package there would take longer than the reading, and half of the cap.
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    try:
        with Process() as process:
            return process.run(_read_under_cap, data, timeout=MAX_SECONDS)
    except (ProcessDied, TimeoutError, MemoryError):
        return "too large"


def _read_under_cap(data: bytes) -> list[Sheet] | Failure:
    import python_calamine as calamine

    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # An abort would print there.
    with contextlib.suppress(ImportError, ValueError):  # Windows has no such cap, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    sheets: list[Sheet] = []
    cells = 0
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            if cells > MAX_CELLS:
                return "too large"
            rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            sheets.append((about.name, about.visible != calamine.SheetVisibleEnum.Visible, rows))
    except calamine.PasswordError:
        return "protected"
    except MemoryError:
        return "too large"
    except BaseException as error:  # A panic of the library is no Exception.
        return "too large" if "limit" in str(error) else "damaged"
    return sheets


def _text(cell: object) -> str:
    return f"{cell:.10g}" if isinstance(cell, float) else str(cell)
