"""What the words of one cell say of a race, wherever that cell stands."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.clock import parse_time
from dbpartition.coach.model.seats import SMALL_ROWS, STANDARD_ROWS
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.vocabulary import is_label, meanings_in, phrases, plain, without_aside, words_in
from dbpartition.coach.rules.boat import parse_boat
from dbpartition.core.errors import InputError

_CREWS = meanings_in("crew")
_BOATS = meanings_in("boats")
_WORDS = meanings_in("race_words")
_KNOWN = {*_CREWS, *_BOATS, *_WORDS}
_ROWS = {"standard": STANDARD_ROWS, "small": SMALL_ROWS}

_DISTANCE = re.compile(
    r"(?<![\d.,])(?:(?P<m>\d[,.]?\d{1,3}) ?(?:(?:mt?|met(?:er|re|ro)s?)\b|米)"
    r"|(?P<km>\d\d?(?:[.,]\d)?) ?km?\b)"
)
_AGE = re.compile(
    r"(?<![\w:.])(?:senior ?[a-d]|(?:over |under |[oüu]-?)[1-9]\ds?|[1-9]\d ?(?:\+|plus|u)"
    r"|[1-9]\d (?:and|or|&) (?:over|older|up|under|younger)"
    r"|(?<!race )(?<!races )(?<!places )(?<!heats )(?:1[2-9]|[2-7]\d) ?[-–] ?(?:1[4-9]|[2-9]\d))(?![\w:])"
)
_INFLECTED_AGE = re.compile(f"(?:{'|'.join(words_in('race_words')['some_age'])})(?:[aeio]s?|en|innen|er|s)")
"""Such a word as "veteran" with the ending of another language, as in "Veteranos" and "Junioren"."""
_USUAL_FORMS = {
    r"(?<=[^\W\d]{2})-(?=[a-d]\b|\d\d\b)|_": " ",
    r"\b(?:se?n?r|sen|seniors|senioren)\.?(?= [a-d]\b)|\bsn?r(?=[a-d]\b)": "senior",
    r"(?<=[\d+]) ?(?:years|yrs|jahre|ans)\b": "",
    r"(?<=\d) ?& ?u\b": " and under",
    r"(?<=\d) ?& ?o\b|(?<=[3-7][05]) (?:(?:and|&|or) above|up)\b": " and over",
    r"\((?:min|max|at least|at most)[^()]*(?:men|ladies|males?)\)": " ",
    r"\bd(?=[12][02]\b)": "db",
    r"(?<![\w:.])([12][02])p\b": r"\1 paddlers",
    r"\b(?:sml?\.?|half) boat\b": "small boat",
}
"""Ways to write an age or a boat, each with its usual form. A limit such as "(min 8 women)" is no class."""
_SIZE_AFTER = re.compile(r"\b(\w+) (10|20)(?= (\w+))")
_BOAT = re.compile(r"\b(?:\d\d?[ -]?rows?|db[ -]?(?:10|12|20|22)|[12]0['’]s|(?:large|big|full) boat)\b")
_CREW_OF = re.compile(
    r"(?<!\d)(10|12|20|22)[ -]?(?:(?:seat(?:s|er)?|paddlers?|man|person|crew|pax|er|places|plazas|posti|os)\b|人)"
)
_SIZE_ALONE = re.compile(r"(?:\(| [-–/|] )(10|20)(?:\)|(?= [-–/|] |$))")
_WOMEN = re.compile(r"(?<![^\W_])W(?![^\W\d]|/)")
_LANE_WORDS = "|".join(["lane", *words_in("race_headings")["lane"]])
LANE = re.compile(rf"\b(?:{_LANE_WORDS}|(?-i:L)(?=\d))\.? ?(\d\d?)\b", re.I)
NUMBER = re.compile(r"(?:#|\b(?:race|rennen) (?:no\.? ?|#)?)(\d{1,3})\b(?! ?k?m\b)", re.I)
VERSUS = re.compile(r" (?:vs?\.?|versus|gegen) ", re.I)
_CLOCK = re.compile(
    r"(?<![\d:.])(?:\d\d?:\d\d(?::\d\d(?:\.0+)?)?(?: ?[ap]\.?m\b\.?|[ap]\b| ?uhr\b| ?h\b)?|\d\d?h\d\d"
    r"|\d\d?(?:\.\d\d)? ?(?:[ap]\.?m\b\.?|uhr\b))(?![\d:]|\.\d)",
    re.I,
)
_DAY_NUMBER = re.compile(
    r"\b(?:(?:day|tag|jour|dia|dag|giorno) ?(?:\d|one|two|three)"
    r"|(?:\d(?:st|nd|rd)?|first|second|third) (?:day|tag|renntag))\b"
    r"|第.[天日]"
)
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
    some_age: str
    """A word such as "masters", which has an age limit and does not say it."""

    @property
    def describes(self) -> bool:
        """Whether it says who may enter, or in what boat."""
        return bool(
            self.crews or self.ages or self.rows or self.kinds & {"any_age", "some_age", "senior", "men"}
        )

    @property
    def only_describes(self) -> bool:
        """Whether it says that and nothing else, unlike "Women's final" and "bring the small drum"."""
        return (
            self.describes
            and not self.others
            and not self.kinds & {"round", "rounds", "contest", "programme"}
        )

    @property
    def is_of_a_race(self) -> bool:
        return self.describes or bool(self.distance or self.kinds & {"round", "rounds", "contest"})


@lru_cache(maxsize=4096)
def said_in(text: str) -> Said:
    """Read any cell, such as ``"Senior B Open Small Boat 200m Heat 1"``."""
    rest = _spelt_out(text)
    distance = next(map(_metres, _DISTANCE.finditer(rest)), None)
    rest = _DISTANCE.sub(" ", rest)
    ages = []
    for found in _AGE.findall(rest):
        with suppress(InputError):
            ages.append(str(parse_age_class(re.sub(r"^([oü])-", r"\1", found))))
    rest = _AGE.sub(" ", rest)
    rows = {rows_for(paddlers) for paddlers in _CREW_OF.findall(rest)}
    rest = _CREW_OF.sub(" ", rest)
    if (size := _SIZE_ALONE.search(rest)) and said_in(rest[: size.start()]).only_describes:
        rows.add(rows_for(size[1]))
    for found in _BOAT.findall(rest):
        with suppress(InputError):
            rows.add(boat_in(found))
    words = [
        part
        for word in phrases(_BOAT.sub(" ", rest), _KNOWN)
        if not re.fullmatch(r"\d+|[a-z]", word)
        for part in _parts(word)
    ]
    rows |= {_ROWS[_BOATS[word]] for word in words if word in _BOATS and _WORDS.get(word) != "filler"}
    return Said(
        crews=frozenset(_CREWS[word] for word in words if word in _CREWS),
        ages=tuple(dict.fromkeys(ages)),
        rows=frozenset(rows),
        distance=distance,
        kinds=frozenset(filter(None, map(_kind_of, words))),
        others=tuple(word for word in words if word not in _KNOWN and not _kind_of(word)),
        some_age=next((word for word in words if _kind_of(word) == "some_age"), ""),
    )


def _kind_of(word: str) -> str | None:
    return _WORDS.get(word) or ("some_age" if _INFLECTED_AGE.fullmatch(word) else None)


def _spelt_out(text: str) -> str:
    """Return a text in lower case and without shorthand. "Mixed 10 final" has a size, but "Mixed 10" a number."""

    def sized(found: re.Match[str]) -> str:
        is_a_size = found[1] in _CREWS and (_is_a_round(found[3]) or _DISTANCE.match(found[3]))
        return f"{found[0]} paddlers" if is_a_size else found[0]

    text = _WOMEN.sub("women ", unicodedata.normalize("NFKC", text)).casefold()
    for form, usual in _USUAL_FORMS.items():
        text = re.sub(form, usual, text)
    return _SIZE_AFTER.sub(sized, text)


def _parts(word: str) -> tuple[str, ...]:
    """Take apart a word such as "damenfinale" or "mx200", which starts with a class."""
    if (coded := re.fullmatch(r"([a-z]{2,})\d{3,}", word)) and coded[1] in _CREWS:
        return (coded[1],)
    crew = next((crew for crew in _CREWS if crew[4:] and word.startswith(crew)), word)
    return (word,) if word in _KNOWN or word == crew else (crew, word.removeprefix(crew))


def rows_for(paddlers: str) -> int:
    """Return the rows of a boat for "10" or "20", or for "12" or "22" with its drummer and steer."""
    return SMALL_ROWS if paddlers.startswith("1") else STANDARD_ROWS


def _metres(found: re.Match[str]) -> int:
    if found["m"]:
        return int(re.sub(r"\D", "", found["m"]))
    return round(1000 * float(found["km"].replace(",", ".")))


def boat_in(cell: str) -> int:
    """Return the rows of the boat, from a cell that names nothing else."""
    words = re.sub(r"\bboat\b| 0+$", "", plain(cell)).strip()
    size = _BOATS.get(words) or _BOATS.get(words.replace(" ", "")) or _abbreviated(words, _ROWS)
    if paddlers := _CREW_OF.match(cell.casefold()):
        return rows_for(paddlers[1])
    return _ROWS[size] if size else parse_boat(cell)


def _abbreviated(letters: str, words: Iterable[str]) -> str | None:
    """Return the only one of ``words`` that some letters can be short for, as "sm" and "sml" are for "small"."""
    found = [word for word in words if letters.isalpha() and re.match(".*".join(letters[:10]), word)]
    return found[0] if len(found) == 1 else None


def names_a_race(text: str) -> bool:
    """Tell whether a text has any word of a race. "Food stalls open" has none."""
    said = said_in(text)
    if said.others and plain(text).endswith((" open", " opens")):
        return said_in(re.sub(r"(?i)\bopens?\W*$", "", text)).is_of_a_race
    return said.is_of_a_race


def is_a_race(name: str) -> bool:
    """Tell whether a name is that of a race, and does not just mention one as "Race office opens" does."""
    core = without_aside(name).strip() or name
    said = said_in(core)
    if not names_a_race(name) or not said.others:
        return names_a_race(name)
    words = plain(core).split()
    about = next((place for place, word in enumerate(words) if is_label(word, "about")), None)
    if about is not None and not is_a_race(" ".join(words[:about])):
        return False
    is_numbered = _has_a_numbered_round(words)
    is_detailed = said.distance or said.ages or said.rows or (said.crews and "round" in said.kinds)
    last = next((word for word in reversed(words) if word[2:] and word != "open"), "")
    return bool(
        is_numbered
        or is_detailed
        or said_in(last).is_of_a_race
        or (core != name and is_a_race(name[len(core) :].strip(" ([])")))
    )


def _is_a_round(word: str) -> bool:
    return _WORDS.get(word) in ("round", "rounds", "contest")


def names_something_else(text: str) -> bool:
    """Tell whether a name is of a meeting, a meal or the like. "Final (after lunch)" and "Welcome Cup" are not."""
    core = without_aside(text) or text
    words = plain(core).split()
    is_a_contest = len(words) == 2 and _WORDS.get(words[1]) == "contest" and words[1] != "race"
    if words[-1:] == ["opens"] and said_in(core).others:
        return True
    return "programme" in said_in(core).kinds and not is_a_contest


def may_be_a_race(name: str) -> bool:
    """Tell whether a name that is of something else could yet be of a race, as "Opening heat" could."""
    words = plain(name).split()
    is_round = any(map(_is_a_round, words[-1:])) or _has_a_numbered_round(words)
    return bool(is_round or said_in(name).distance) and not any(is_label(word, "about") for word in words)


def _has_a_numbered_round(words: list[str]) -> bool:
    return any(_is_a_round(word) and is_number(after) for word, after in pairwise(words))


def bare_name(name: str) -> str:
    """Return a race's name in its plain form, without the organiser's number and any word that calls it off."""
    words = plain(NUMBER.sub(" ", name)).split()
    return " ".join(word for word in words if _WORDS.get(word) != "cancelled") or plain(name)


def rounds_in(name: str) -> set[str]:
    """Return the words for a round, such as "semi" and "final"."""
    return {word for word in phrases(name, _KNOWN) if _WORDS.get(word) == "round"}


def names_a_team(cell: str) -> bool:
    said = said_in(cell)
    return bool(said.others) and not said.kinds & {"round", "programme"} and not said.distance


def teams_in(cell: str) -> list[str]:
    return re.split(rf"(?i)[,;|] ?| / |{VERSUS.pattern}", cell)


def lane_of(cell: str) -> str:
    """Return the number in a cell that holds just a lane, such as "3" or "Lane 3", or ""."""
    text = whole(cell).strip(" ()[]:")
    found = re.fullmatch(r"(\d\d?)\.?", text) or LANE.fullmatch(text)
    return found[1] if found else ""


def without_lane(text: str) -> tuple[str, str]:
    """Return the lane, or "", and the team in a text such as "Lane 2: Reed", "2. Reed" or "Reed (L2)"."""
    found = LANE.search(text) or re.match(r"(\d)[.:)]? ", text)
    team = re.sub(r"\(\)|\[]", "", text.replace(found[0], "", 1)) if found else text
    return found[1] if found else "", team.strip(" :-–")


def split_clock(text: str) -> tuple[str, str]:
    """Return the first time of day that is unmistakably one, or "", and the words beside it."""
    text = re.sub(r"(?<=\d)T(?=\d)", " ", unicodedata.normalize("NFKC", text))
    if not (found := _CLOCK.search(text)):
        return "", text
    return found[0], " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).strip(" ,-–@|:")


def has_clock(text: str) -> bool:
    return bool(split_clock(text)[0])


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


def counts_days(text: str) -> bool:
    return bool(_DAY_NUMBER.search(plain(text)))


def names_a_day(text: str) -> bool:
    return counts_days(text) or (dates.mentions_date(text) and not is_start(text))


def whole(cell: str) -> str:
    """Return a cell, with a spreadsheet's ``14.0`` as ``14``."""
    return re.sub(r"^(\d+)\.0+$", r"\1", cell)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"#? ?\d{1,3}[a-zA-Z]?", whole(cell)))
