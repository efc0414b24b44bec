"""A trial as a coach types or pastes it: a line for each person, such as "Ada Fenwold 1:23.4"."""

import re
from collections.abc import Iterable, Iterator, Mapping

from dbpartition.coach.model.names import NameMatcher, find_name
from dbpartition.coach.model.people import MAX_PEOPLE
from dbpartition.coach.model.trials import Measure, as_strength
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import MAX_TEXT_BYTES
from dbpartition.coach.roster.headings import header_score
from dbpartition.coach.roster.people.results import read_results
from dbpartition.coach.roster.vocabulary import is_label
from dbpartition.core.errors import InputError

_LONGEST_LINE = 300
_BETWEEN = " \t,;:|=–—-"
_PLACE = re.compile(r"(\d{1,4})(?:st|nd|rd|th)?(?:[.):=](?!\d)|\s)[\s.)]*(?=\D)")
_RESULT = re.compile(r"(?i)(?<![\w.'’])(?<!\d[,:])(\d[\d:.,'’]*)(?: ?(?:s|secs?|w|watts|st|nd|rd|th|\"))?$")
_EXAMPLES = {"time": "1:23.4", "score": "215", "rank": "3"}


def typed_results(text: str, measure: Measure, names: Iterable[str]) -> dict[str, float]:
    """Return a strength for each of ``names`` that has a result. Ranks may also be names alone, the best first."""
    if len(text) > MAX_TEXT_BYTES or text.count("\n") > 2 * MAX_PEOPLE:
        raise InputError(f"That is too long for a trial: a club has at most {MAX_PEOPLE:,} people.")
    typed = dict(_said(text, measure, list(names)))
    if measure == "rank" and not any(typed.values()):
        typed = {name: str(place) for place, name in enumerate(typed, 1)}
    typed = {name: cell for name, cell in typed.items() if cell}
    results = read_results(typed, measure)
    for name in typed:
        if name not in results or (measure == "rank" and (":" in typed[name] or results[name] > -1)):
            like = " like the others" if measure == "time" and results else ""
            raise InputError(
                f'For {name}, "{typed[name]}" is not a {measure}{like}, as in {_EXAMPLES[measure]}.'
            )
    if not results:
        raise InputError(f"Give someone a {measure}, as in: Ada Fenwold {_EXAMPLES[measure]}")
    return results


def as_typed(results: Mapping[str, float], measure: Measure) -> str:
    """Return lines that read back as the same results, the strongest first."""
    ranked = sorted(results, key=lambda name: -results[name])
    return "\n".join(f"{name}  {_in_full(as_strength(results[name], measure), measure)}" for name in ranked)


def _in_full(result: float, measure: Measure) -> str:
    if measure != "time":
        return f"{result:.12g}"
    minutes, millis = divmod(round(result * 1000), 60_000)
    return f"{minutes}:{millis / 1000:06.3f}".removesuffix("0").removesuffix("0")


def _said(text: str, measure: Measure, names: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each person's full name, and their result as it was typed, if they have one."""
    matcher = NameMatcher(names)
    lines = [line.strip()[:_LONGEST_LINE] for line in text.splitlines() if line.strip()]
    if lines and lines[0] not in names and header_score(re.split(r"\s*[\t,;|]\s*", lines[0])):
        del lines[0]
    seen = set()
    for line in lines:
        name, cell = _split(line, measure, names)
        fits = matcher.candidates(name, may_be_longer=False)
        name = fits[0] if len(fits) == 1 else find_name(name or line, names, "your club")
        if name in seen:
            raise InputError(f"{name} has two lines. Keep the one that counts.")
        seen.add(name)
        if cell is not None:
            yield name, cell


def _split(line: str, measure: Measure, names: list[str]) -> tuple[str, str | None]:
    """Return the name and the result, which is None for such as "DNF". A number in front is the person's place."""
    place = ""
    if line not in names and (found := _PLACE.match(line)):
        place, line = found[1], line[found.end() :]
    rest, _, last = " ".join(line.split()).rpartition(" ")
    if line not in names and rest and (is_label(last, "no_result") or cells.is_blank(last)):
        return rest.rstrip(_BETWEEN), None
    if line not in names and (found := _RESULT.search(line)):
        name = line[: found.start()]
        sign = "-" if measure == "score" and re.search(r"[\s,;]-$", name) else ""
        return name.rstrip(_BETWEEN), place if place and measure == "rank" else sign + found[1]
    return line.rstrip(_BETWEEN), place if measure == "rank" else ""
