"""What the editor needs of the place where it runs, and what it knows of that place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from dbpartition.core.protocols import Agent
from dbpartition.editor.forms import Form

if TYPE_CHECKING:
    from dbpartition.editor.shared import Editor
    from dbpartition.editor.window import Window

Result = TypeVar("Result")


class Stopped(Exception):
    """The job was stopped on purpose."""


class Host(Protocol):
    """What a window needs of the place where it is shown."""

    def redraw(self) -> None: ...

    def scroll_to_top(self) -> None: ...

    def scroll_to_calls(self) -> None:
        """To the first lines that are yet to be called, or else to the top."""

    def ask(self, form: Form | None) -> None:
        """In place of any form that is open."""

    async def until_no_form(self) -> None:
        """Wait for the coach to answer or cancel any form that is open."""

    def download(self, content: bytes, name: str, media_type: str) -> None: ...

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Read a file without freezing the page, even while a job runs."""

    async def run(self, label: str, job: Callable[..., Result], *arguments: Any) -> Result:
        """The result of ``job(progress, *arguments)``, or :class:`Stopped`."""

    def stop(self) -> None: ...

    def switch_to(self, editor: "Editor") -> "Window":
        """Show other work, in a new window that takes this one's place."""


@dataclass(frozen=True)
class Agents:
    """The names that the page may offer, and how to load one."""

    names: Sequence[str]
    any_size: Sequence[str]
    load: Callable[[str], Agent]


@dataclass
class Home:
    """What the page says of where it runs. ``at_risk`` means that a browser has not promised to keep the work."""

    machine: str = "device"
    kept_in: str = "this browser"
    at_risk: bool = False
    serves_font: bool = False
    address: str = ""
    """The app's own, at which the crew's links open. No paddler can reach ``serve``, so that has none."""
    licences: str = "licences.txt"
    """Where the page finds the licences of all that it ships, if it ships any."""
