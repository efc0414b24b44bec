"""Reading one race, from a line of a schedule or from a few typed words."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.clock import parse_time
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import WordQuestion
from dbpartition.coach.model.race import Entry
from dbpartition.coach.roster.schedule.shorthand import in_place_of_a_class, shorthand_in
from dbpartition.coach.roster.schedule.words import (
    LANE,
    NUMBER,
    Said,
    boat_in,
    is_start,
    rows_for,
    said_in,
    split_clock,
    whole,
)
from dbpartition.coach.roster.vocabulary import is_label, meanings_in, phrases, plain, words_in
from dbpartition.core.errors import InputError

Cells = Mapping[str, Sequence[str]]
"""The filled cells of a race, by the meaning of their columns."""

Glossary = Mapping[str, str]
"""The class, age or boat that the coach has given for a word, in its plain form."""

Value = TypeVar("Value")

CLASSED = "classed"
"""Among the cells: those of a division, in a column that gives other races their class."""

_WHO_ENTERS = ("crew", "boat", "age", "division")
_FREE_TEXT = ("crew", "division")
_CLASSES = ("open", "mixed", "women")
_SIZES = ("standard", "small")
_AGES = ("any age", "40+", "50+", "55+", "60+", "U24", "U18", "U16")


def read_race(name: str, words: str = "") -> Entry:
    """Read a race such as ``"Mixed final"``, with ``words`` such as ``"13:00 mixed small boat 40+ lane 3"``.

    The words count as a schedule's own columns do, so they win over the name. One that means nothing is refused.
    They may end with ``squad NAME``, and then with ``team NAME``.
    """
    words, *team = re.split(r"\bteam\b", words, maxsplit=1, flags=re.I)
    words, *squad = re.split(r"\bsquad\b(?= *\S)", words, maxsplit=1, flags=re.I)
    start, rest = split_clock(words)
    first, _, others = words.strip().partition(" ")
    if not start and is_start(first):
        start, rest = first, others
    cells = {"lane": LANE.findall(rest), "number": NUMBER.findall(rest)}
    cells |= {"team": [one.strip() for one in team], "squad": [one.strip(" ,") for one in squad]}
    rest = NUMBER.sub(" ", LANE.sub(" ", rest))
    goals = meanings_in("goal")
    cells["goal"] = [word for word in phrases(rest, goals) if word in goals]
    said = said_in(rest)
    unknown = [word for word in said.others if not any(word in goal.split() for goal in cells["goal"])]
    if unknown := unknown or re.findall(r"\d+[:.]\d+(?! ?k)", rest):
        raise InputError(f'"{unknown[0]}" is no start, class, age, boat, distance, lane or goal of a race.')
    cells |= {"crew" if said.describes else "distance": [rest] if plain(rest) else []}
    entry = entry_of(" ".join(name.split()), parse_time(start) if start else None, cells)
    unclear = () if said.describes or squad else shorthand_in(entry.name)
    return entry.replace(shorthand=next(iter(unclear), None))


def glossary_of(choices: Sequence[str]) -> Glossary:
    """Read what the coach has said of some words, each as in ``"GM=women 50+"``."""
    glossary = {}
    for choice in choices:
        word, _, meaning = choice.rpartition("=")
        said = said_in(meaning)
        is_nothing = plain(meaning) and is_label(meaning, "no_limit", "nothing")
        if not (plain(word) and ((said.describes and not said.others) or is_nothing)):
            raise InputError(
                f'"{choice}" is not WORD=MEANING, with a class, an age or a boat for the meaning.'
            )
        glossary[plain(word)] = "none" if is_nothing else meaning.strip()
    return glossary


def entry_of(
    name: str, time: str | None, cells: Cells, section: str = "", glossary: Glossary | None = None
) -> Entry:
    """Class, age and boat come from their own cells, or else from the name, or else from the ``section`` above.

    Failing all those, a team such as "Reed Women" gives the class.
    With a ``glossary``, a word that is not understood is asked about. Without one, it is refused.
    """

    def first(meaning: str, *blank: str) -> str | None:
        cell = next(iter(cells.get(meaning, ())), "")
        return None if is_label(cell, "no_limit", *blank) else _label(cell)

    if not name:
        raise InputError("the race has no name.")
    cells = {
        **cells,
        **{key: [_glossed(cell, glossary) for cell in cells.get(key, ())] for key in _WHO_ENTERS},
    }
    named = [said_in(_glossed(text, glossary)) for text in (name, section)]
    classes = [_classes(said.crews) for said in (*named, *map(said_in, cells.get("team", ())))]
    own: dict[str, Any] = {"crew": _crew(cells, named, glossary), "rows": _rows(cells, glossary)}
    by_name = {
        "crew": own["crew"] or _first_of(classes, name, "classes"),
        "rows": own["rows"] or _first_of((said.rows for said in named), name, "boats"),
    }
    goal, steer, drummer = first("goal"), first("steer", "undecided"), first("drummer", "undecided")
    if steer and drummer and plain(steer) == plain(drummer):
        raise InputError(f'"{steer}" is both the steer and the drummer.')
    return Entry(
        name=_label(name),
        time=time,
        **by_name,
        from_name=tuple(field for field, value in by_name.items() if value and not own[field]),
        age=_age(cells, named, name, glossary),
        squad=first("squad", "everyone"),
        goal=_goal(goal) if goal else "fair",
        team=first("team"),
        steer=steer,
        drummer=drummer,
        number=first("number") or next(iter(NUMBER.findall(name)), None),
        lane=first("lane", "undecided") or next(iter(LANE.findall(name)), None),
        distance=_distance(cells, named),
    )


def ask_about_shorthand(
    entry: Entry, cells: Cells, section: str, glossary: Glossary, needs_class: bool
) -> None:
    """Ask about an unknown word that could say what was not read of a race.

    With ``needs_class``, other races have their class in their names, so any word in its place could be one.
    """
    texts = [entry.name, section, *_stated(cells, *_FREE_TEXT)]
    is_any_age = any("any_age" in said_in(text).kinds for text in texts) or any(cells.get("age", ()))
    meanings = [
        *(() if entry.crew else _CLASSES),
        *(() if entry.age or is_any_age else _AGES[1:]),
        *(() if entry.rows else (f"{size} boat" for size in _SIZES)),
    ]
    # A name may repeat a cell that has been read in its own way, and a letter under "crew" is a class.
    read = set(plain(" ".join(_stated(cells, "boat", "age", "team", "squad", "steer", "drummer"))).split())
    read |= {word for text in texts if plain(text) in glossary for word in plain(text).split()}
    read |= {word for cell in _stated(cells, "crew") for word in plain(cell).split() if not word[1:]}
    unknown = [(word, text) for text in texts for word in shorthand_in(text)]
    if needs_class and not (entry.crew or shorthand_in(entry.name)):
        unknown += ((word, entry.name) for word in list(in_place_of_a_class(entry.name))[:1])
    for word, text in unknown if meanings else ():
        if plain(word) not in glossary and plain(word) not in read:
            fact = (
                f'"{word}" in "{text[:60]}" may be a class, an age or a boat. '
                f"Without it, the race is {_as_read(entry)}. What does it mean?"
            )
            raise Problem(fact, WordQuestion.about(word, [*meanings, "nothing"]))


def _as_read(entry: Entry) -> str:
    boat = f"{2 * entry.rows} paddlers" if entry.rows else "the usual boat"
    return f"{entry.crew or 'open'}, {entry.age or 'any age'}, with {boat}"


def _glossed(text: str, glossary: Glossary | None) -> str:
    """Return a text with the meanings that the coach has given for its unknown words, or for all of it."""
    if not glossary:
        return text
    said = said_in(text)
    lacks_limit = not (said.ages or "any_age" in said.kinds)
    unclear = [
        *shorthand_in(text),
        *said.others,
        said.some_age if lacks_limit else "",
        text if said.others else "",
    ]
    meanings = (glossary[word] for word in dict.fromkeys(map(plain, unclear)) if word in glossary)
    return ", ".join([text, *(meaning for meaning in meanings if said_in(meaning).describes)])


def _label(cell: str) -> str:
    if len(cell) > MAX_NAME:
        raise InputError(f'"{cell[:40]}…" is longer than {MAX_NAME} characters.')
    if re.search(r"[\x00-\x1f\x7f-\x9f]", cell):
        raise InputError(f"{cell!r} has a character that cannot be shown.")
    return cell


def _stated(cells: Cells, *meanings: str) -> list[str]:
    return [cell for meaning in meanings for cell in cells.get(meaning, ()) if not is_label(cell, "no_limit")]


def _first_of(candidates: Iterable[Collection[Value]], text: str, what: str) -> Value | None:
    """Return the value of the first source that has any. It must have only one."""
    found = next(filter(None, candidates), ())
    if len(found) > 1:
        raise InputError(f'"{text[:60]}" names two {what}. Give the right one in a column of its own.')
    return next(iter(found), None)


def _classes(crews: Collection[str]) -> set[str]:
    """Beside another class, "open" is an age."""
    return set(crews) - {"open"} or set(crews)


def _explained(word: str, glossary: Glossary | None, problem: object, meanings: Sequence[str]) -> str:
    """Return what the coach has said that a word means, or ask."""
    if glossary is None:
        raise InputError(str(problem))
    if plain(word) in glossary:
        return glossary[plain(word)]
    raise Problem(f"{problem} What does it mean?", WordQuestion.about(word, meanings))


def _crew(cells: Cells, named: Sequence[Said], glossary: Glossary | None) -> str | None:
    is_named = any(said.crews for said in named)
    others = {crew for cell in _stated(cells, "boat", "age", "division") for crew in said_in(cell).crews}
    own = set()
    for cell in _stated(cells, "crew"):
        said = said_in(cell)
        rest, _, letter = plain(cell).rpartition(" ")
        letter = letter if not rest or said.only_describes else ""
        found = set(said.crews) or {meanings_in("crew_letters").get(letter, "")} - {""}
        is_explained = (said.describes and not said.others) or (said.others and (is_named or others))
        if not found and ("men" in said.kinds or letter == "m" or not is_explained):
            fact = f'the crew "{cell}" is not open, mixed or women.'
            found = set(said_in(_explained(cell, glossary, fact, _CLASSES)).crews)
        own |= found
    for cell in () if own or others or is_named else cells.get(CLASSED, ()):
        if said_in(cell).others:
            fact = f'the division "{cell}" names no class, as the others do.'
            own |= said_in(_explained(cell, glossary, fact, _CLASSES)).crews
    if is_named or not _stated(cells, "division"):
        others -= {"open"}
    return _first_of([_classes(own), _classes(others)], " ".join(_stated(cells, *_WHO_ENTERS)), "classes")


def _rows(cells: Cells, glossary: Glossary | None) -> int | None:
    for cell in _stated(cells, "paddlers"):
        return rows_for(cell)
    for cell in _stated(cells, "boat"):
        if not said_in(cell).describes:
            try:
                return boat_in(cell)
            except InputError as problem:
                return boat_in(_explained(cell, glossary, problem, _SIZES))
    described = _stated(cells, "boat", *_WHO_ENTERS)
    return _first_of((said_in(cell).rows for cell in described), " ".join(dict.fromkeys(described)), "boats")


def _age(cells: Cells, named: Sequence[Said], name: str, glossary: Glossary | None) -> str | None:
    def limit(word: str, problem: object) -> str | None:
        meaning = _explained(word, glossary, problem, _AGES)
        return None if is_label(meaning, "no_limit", "any_age") else str(parse_age_class(meaning))

    for cell in cells.get("age", ()):
        said = said_in(cell)
        if plain(cell) and is_label(cell, "no_limit", "any_age"):
            return None
        if plain(cell) and not said.ages and (said.kinds & {"some_age", "senior"} or not said.describes):
            try:
                return str(parse_age_class(cell))
            except InputError as problem:
                return limit(cell, problem)
    sources = [*map(said_in, _stated(cells, "age", *_WHO_ENTERS)), *named]
    if source := next((one for one in sources if one.ages or "any_age" in one.kinds), None):
        return _first_of([source.ages], name, "age classes")
    word = next((one.some_age for one in sources if one.some_age), "")
    if word and not _stated(cells, "squad"):
        return limit(word, f'"{word}" has no age limit beside it, such as 40+ or "any age".')
    return None


def _distance(cells: Cells, named: Sequence[Said]) -> int | None:
    for cell in cells.get("distance", ()):
        with suppress(ValueError):
            if 50 <= int(whole(cell)) < 100_000:
                return int(whole(cell))
    sources = [*map(said_in, _stated(cells, "distance", *_WHO_ENTERS)), *named]
    return next((said.distance for said in sources if said.distance), None)


def _goal(cell: str) -> Any:
    if found := meanings_in("goal").get(plain(cell).removesuffix(" crew")):
        return found
    raise InputError(f'the goal "{cell}" is not {listed(list(words_in("goal")), last="or")}.')
