"""What the words of one cell say of a race, wherever that cell stands."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.clock import parse_time
from dbpartition.coach.model.seats import SMALL_ROWS, STANDARD_ROWS
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.vocabulary import meanings_in, phrases, plain, without_aside
from dbpartition.coach.rules.boat import parse_boat
from dbpartition.core.errors import InputError

_CREWS = meanings_in("crew")
_BOATS = meanings_in("boats")
_WORDS = meanings_in("race_words")
_KNOWN = {*_CREWS, *_BOATS, *_WORDS}
_ROWS = {"standard": STANDARD_ROWS, "small": SMALL_ROWS}

_DISTANCE = re.compile(
    r"(?<![\w.,])(?:(?P<m>\d[,.]?\d{1,3}) ?(?:m|met(?:er|re)s?|米)|(?P<km>\d\d?(?:[.,]\d)?) ?km?)\b"
)
_AGE = re.compile(
    r"(?<![\w:.])(?:(?:senior|sr\.?) ?[a-d]|(?:over |under |[oüu]-?)[1-9]\ds?|[1-9]\d ?(?:\+|plus|u)"
    r"|[1-9]\d (?:and|or|&) (?:over|older|up|under|younger)"
    r"|(?<!race )(?<!races )(?<!places )(?<!heats )(?:1[2-9]|[2-7]\d) ?[-–] ?(?:1[4-9]|[2-9]\d))(?![\w:])"
)
_BOAT = re.compile(
    r"\b(?:\d\d?[ -]?rows?|db[ -]?(?:10|12|20|22)|[12]0['’]s|[12]0-?er|(?:large|big|full) boat)\b"
)
_CLOCK = re.compile(
    r"(?<![\d:.])(?:\d\d?:\d\d(?::\d\d(?:\.0+)?)?(?: ?[ap]\.?m\b\.?| ?uhr\b| ?h\b)?|\d\d?h\d\d"
    r"|\d\d?(?:\.\d\d)? ?(?:[ap]\.?m\b\.?|uhr\b))(?![\d:]|\.\d)",
    re.I,
)
_DAY_NUMBER = re.compile(r"\b(?:day|tag|jour|dia|dag) (?:\d|one|two|three)\b|\b\d (?:tag|renntag)\b")
_DURATION = re.compile(r"\d\d?:\d\d[.,]\d+|0?0:0\d:(?!00$)\d\d(?:[.,]\d+)?")


@dataclass(frozen=True)
class Said:
    """What a text says of a race. ``kinds`` are keys of the vocabulary's ``race_words``."""

    crews: frozenset[str]
    ages: tuple[str, ...]
    rows: frozenset[int]
    distance: int | None
    kinds: frozenset[str]
    others: tuple[str, ...]
    """The words that say nothing of a race."""

    @property
    def describes(self) -> bool:
        """Whether it says who may enter, or in what boat."""
        return bool(self.crews or self.ages or self.rows or self.kinds & {"any_age", "some_age", "men"})

    @property
    def is_of_a_race(self) -> bool:
        return self.describes or bool(self.distance or self.kinds & {"round", "rounds", "contest"})


@lru_cache(maxsize=4096)
def said_in(text: str) -> Said:
    """Read any cell, such as ``"Senior B Open Small Boat 200m Heat 1"``."""
    rest = unicodedata.normalize("NFKC", text).casefold().replace("_", " ")
    distance = next(map(_metres, _DISTANCE.finditer(rest)), None)
    rest = _DISTANCE.sub(" ", rest)
    ages = []
    for found in _AGE.findall(rest):
        with suppress(InputError):
            ages.append(str(parse_age_class(re.sub(r"^([oü])-", r"\1", found))))
    rest = _AGE.sub(" ", rest)
    rows = set()
    for found in _BOAT.findall(rest):
        with suppress(InputError):
            rows.add(boat_in(found))
    words = [word for word in phrases(_BOAT.sub(" ", rest), _KNOWN) if word[1:] and not word.isdecimal()]
    rows |= {_ROWS[_BOATS[word]] for word in words if word in _BOATS and _WORDS.get(word) != "filler"}
    return Said(
        crews=frozenset(_CREWS[word] for word in words if word in _CREWS),
        ages=tuple(dict.fromkeys(ages)),
        rows=frozenset(rows),
        distance=distance,
        kinds=frozenset(_WORDS[word] for word in words if word in _WORDS),
        others=tuple(word for word in words if word not in _KNOWN),
    )


def _metres(found: re.Match[str]) -> int:
    if found["m"]:
        return int(re.sub(r"\D", "", found["m"]))
    return round(1000 * float(found["km"].replace(",", ".")))


def boat_in(cell: str) -> int:
    """Return the rows of the boat, from a cell that names nothing else."""
    words = re.sub(r"\bboat\b| 0+$", "", plain(cell)).strip()
    size = _BOATS.get(words) or _BOATS.get(words.replace(" ", ""))
    return _ROWS[size] if size else parse_boat(cell)


def names_a_race(text: str) -> bool:
    """Tell whether a name is evidence of a race. "Food stalls open" is none."""
    said = said_in(text)
    if said.others and plain(text).endswith((" open", " opens")):
        return said_in(re.sub(r"(?i)\bopens?\W*$", "", text)).is_of_a_race
    return said.is_of_a_race


def names_something_else(text: str) -> bool:
    """Tell whether a name is of a meeting, a meal or the like. "Final (after lunch)" is not."""
    return "programme" in said_in(without_aside(text) or text).kinds


def split_clock(text: str) -> tuple[str, str]:
    """Return the first time of day that is unmistakably one, or "", and the words beside it."""
    text = re.sub(r"(?<=\d)T(?=\d)", " ", unicodedata.normalize("NFKC", text))
    if not (found := _CLOCK.search(text)):
        return "", text
    return found[0], " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).strip(" ,-–@|:")


@lru_cache(maxsize=4096)
def is_start(cell: str) -> bool:
    """Tell whether a cell is a time of day, with no more than its date beside it. A bare number is not."""
    clock, rest = split_clock(cell)
    if clock:
        return not is_duration(clock) and not dates.besides_date(rest)
    with suppress(InputError):
        return bool(
            re.fullmatch(r"\d\d?[.,]\d\d|0\d{3}|1\d[0-5]\d|\d\d? ?h|0\.\d{3,}", cell) and parse_time(cell)
        )
    return False


def is_duration(cell: str) -> bool:
    """Tell whether a cell is a result such as ``2:19.40`` or ``00:02:19``, which no start is."""
    return bool(_DURATION.fullmatch(cell))


def names_a_day(text: str) -> bool:
    return bool(_DAY_NUMBER.search(plain(text))) or (dates.mentions_date(text) and not is_start(text))


def whole(cell: str) -> str:
    """Return a cell, with a spreadsheet's ``14.0`` as ``14``."""
    return re.sub(r"^(\d+)\.0+$", r"\1", cell)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"#? ?\d{1,3}[a-zA-Z]?", whole(cell)))
