"""Lineups and plans as sheets for the crew, which hold no weights unless the coach asks."""

from dbpartition.coach.sheets.formats import (
    MEDIA_TYPES,
    SHOWN,
    Options,
    export,
    is_private,
    kind_of,
    lacking,
    link_to,
    render,
    warnings,
)

__all__ = [
    "MEDIA_TYPES",
    "SHOWN",
    "Options",
    "export",
    "is_private",
    "kind_of",
    "lacking",
    "link_to",
    "render",
    "warnings",
]
