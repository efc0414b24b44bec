"""Settings typed on the command line."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import yaml

from dbpartition.core.errors import InputError


def parse_settings(pairs: Iterable[str]) -> dict[str, Any]:
    """Each ``key=value``, with the value read as YAML."""
    settings = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        try:
            value = yaml.safe_load(text)
        except yaml.YAMLError:
            value = text
        if not equals:
            raise InputError(f'The setting "{pair}" is not of the form key=value.')
        if isinstance(value, str):
            with suppress(ValueError):
                value = float(value)  # YAML takes 1e-4 and 1e3 for text.
                value = int(value) if value.is_integer() else value
        settings[key.strip()] = value
    return settings
