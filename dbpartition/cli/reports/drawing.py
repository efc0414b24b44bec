"""A boat with names in it, for a terminal."""

from collections.abc import Collection, Mapping

from rich.cells import cell_len

from dbpartition.coach.model.seats import DRUMMER, STEER, seat_index, seat_names


def draw_boat(
    seats: Mapping[str, str | None],
    drummer: str | None = None,
    steer: str | None = None,
    marked: Collection[str] = (),
) -> str:
    """Plain text, bow at the top. ``seats`` maps ``"1L"`` to its text; ``marked`` seats get a star."""
    rows = max(map(seat_index, seats), default=0) // 2 + 1

    def label(seat: str, text: str | None) -> str:
        return f"{'*' if seat in marked else ' '}{text or '-'}"

    cells = [label(seat, seats.get(seat)) for seat in seat_names(rows)]
    ends = [label(DRUMMER, f"Drummer: {drummer or '-'}"), label(STEER, f"Steer: {steer or '-'}")]
    half = max(10, *(cell_len(cell) + 1 for cell in cells), *(cell_len(end) // 2 + 1 for end in ends))
    inside = 2 * half + 1

    def padded(text: str, width: int, centred: bool = False) -> str:
        spare = width - cell_len(text)
        before = spare // 2 if centred else 0
        return " " * before + text + " " * (spare - before)

    def line(left: str, middle: str, right: str) -> str:
        return f"{left:>5}{middle}{right}"

    def rule(joint: str) -> str:
        return line("├", "─" * half + joint + "─" * half, "┤")

    lines = [
        line("", padded("BOW", inside, centred=True), ""),
        line("╭", "─" * half + "▲" + "─" * half, "╮"),
        line("│", padded(ends[0], inside, centred=True), "│"),
        rule("┬"),
        *(
            line(f"{row}L │", f"{padded(left, half)}│{padded(right, half)}", f"│ {row}R")
            for row, (left, right) in enumerate(zip(cells[::2], cells[1::2], strict=True), start=1)
        ),
        rule("┴"),
        line("│", padded(ends[1], inside, centred=True), "│"),
        line("╰", "─" * inside, "╯"),
    ]
    return "\n".join(text.rstrip() for text in lines)
