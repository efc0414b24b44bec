"""A script that turns a workbook on standard input into JSON, in a process of its own.

The workbook library allocates a sheet's whole rectangle, and aborts the process when it cannot. A few
kilobytes with one far-away cell ask for gigabytes, so the reading is done here, under a cap.
"""

import contextlib
import io
import json
import sys

MAX_MEMORY = 400 * 2**20
MAX_CELLS = 1_000_000
TOO_LARGE, DAMAGED, PROTECTED = 3, 4, 5


def _text(cell: object) -> str:
    return f"{cell:.10g}" if isinstance(cell, float) else str(cell)


def main() -> int:
    import python_calamine as calamine

    with contextlib.suppress(ImportError, ValueError):  # Windows has no such cap, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    sheets, cells = [], 0
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in workbook.sheets_metadata:
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            cells += (sheet.total_height + 1) * (sheet.total_width + 1)
            if cells > MAX_CELLS:
                return TOO_LARGE
            rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            sheets.append([about.name, about.visible != calamine.SheetVisibleEnum.Visible, rows])
    except calamine.PasswordError:
        return PROTECTED
    except calamine.CalamineError as error:
        return TOO_LARGE if "limit" in str(error) else DAMAGED
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main())
