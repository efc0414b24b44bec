"""Working something out once for each frozen object, so that a change to one boat of a day costs only that boat."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Frozen = TypeVar("Frozen")
Answer = TypeVar("Answer")


def remembered(function: Callable[[Frozen], Answer]) -> Callable[[Frozen], Answer]:
    """Like ``functools.cache``, but by identity and for as long as the object lives: a lineup has no hash."""
    answers: dict[int, Answer] = {}

    @wraps(function)
    def once(frozen: Frozen) -> Answer:
        key = id(frozen)
        if key not in answers:
            answers[key] = function(frozen)
            weakref.finalize(frozen, answers.pop, key, None)
        return answers[key]

    return once
