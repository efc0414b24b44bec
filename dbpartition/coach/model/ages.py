"""Age classes. Only the classes that someone is in are ever kept, never their age."""

import re
import unicodedata
from dataclasses import dataclass

from dbpartition.core.errors import InputError

OLDEST = 120

_SENIORS = {"a": 40, "b": 50, "c": 60, "d": 70}
_AGE = r"(?P<age>\d\d?)"
_AT_LEAST = re.compile(
    rf"(?:over|o|ü|>=|≥|from|senior|masters?)? ?{_AGE}(?:\.0)?s? ?(?:\+|plus|(?:and|or|&) (?:over|older|up))?"
)
_UNDER = re.compile(rf"(?:under|u|<)[ -]?{_AGE}s?")
_AT_MOST = re.compile(rf"{_AGE} ?(?:u|(?:and|or|&) (?:under|younger))")


@dataclass(frozen=True)
class AgeClass:
    least: int = 0
    most: int = OLDEST

    def __contains__(self, age: int) -> bool:
        return self.least <= age <= self.most

    def __str__(self) -> str:
        if self.most == OLDEST:
            return f"{self.least}+"
        return f"{self.least}-{self.most}" if self.least else f"{self.most} and under"


def parse_age_class(text: str) -> AgeClass:
    """From ``"40+"``, ``"Senior A"``, ``"U24"`` (which ends at 23), ``"24 and under"`` or ``"18-24"``."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if senior := re.fullmatch(r"(?:senior|sr\.?) ?([a-d])", plain):
        return AgeClass(least=_SENIORS[senior[1]])
    if match := _AT_LEAST.fullmatch(plain):
        return AgeClass(least=int(match["age"]))
    if match := _UNDER.fullmatch(plain):
        return AgeClass(most=int(match["age"]) - 1)
    if match := _AT_MOST.fullmatch(plain):
        return AgeClass(most=int(match["age"]))
    if (span := re.fullmatch(r"(\d\d?) ?(?:-|–|to) ?(\d\d?)", plain)) and int(span[1]) <= int(span[2]):
        return AgeClass(int(span[1]), int(span[2]))
    raise InputError(f'"{text}" is not an age class: write it like 40+, U24 or 18-24.')
