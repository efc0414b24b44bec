"""Words that the reader does not know, and that may yet be an organiser's own for a class, an age or a boat.

No list could hold those, so they are told by their form, as "GM" and "J18" are, or by where they stand.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from dbpartition.coach.roster import dates
from dbpartition.coach.roster.schedule.words import LANE, NUMBER, VERSUS, Said, said_in, split_clock
from dbpartition.coach.roster.vocabulary import MONTHS, is_label, plain, words_in

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_NUMBERED = re.compile(r"\b([^\W\d_]+) ?(1[68]|2[34]|[3-7][05])\b")
"""A word and a number that could be an age, as in "W40"."""
_CODE = re.compile(r"[a-z]{1,4}\d{2,4}[a-z]{0,3}|\d\d(?!st|nd|rd|th|x\d)[a-z]{1,3}")
_COUNTED = re.compile(r"[a-z]\d|[hr]\d+|[ivx]{2,4}|\d*[a-d]")
"""A heat, a final or a division, as in "H1", "II" and "B"."""
_KINDS = words_in("race_words")
_OFTEN_CUT_SHORT = _KINDS["some_age"] | _KINDS["senior"] | words_in("crew")["women"]
_MOST_LETTERS = 5


@lru_cache(maxsize=1024)
def shorthand_in(text: str) -> tuple[str, ...]:
    """Return the unknown words that have the form of an abbreviation, as they were typed."""
    text = _without_asides(text)
    words = _WORD.findall(text)
    is_shouted = any(word.isalpha() and word.isupper() and word[3:] and _is_known(word) for word in words)
    found = [
        word
        for place, word in enumerate(words)
        if _is_abbreviated(word.lower() if is_shouted and word[2:] else word) and _says_nothing(word, text)
        if not _tells_the_round(words, place) and not _names_a_trophy(words, place)
    ]
    found += (
        numbered[0]
        for numbered in _NUMBERED.finditer(text)
        if said_in(numbered[1]).crews and _facts(text.replace(numbered[0], numbered[1])) == _facts(text)
    )
    # In "THE BIG ONE", nothing shows that the name says more than which race it is.
    is_coded = all(word in found or not word.isalpha() or _is_a_round(word) for word in words)
    return tuple(found) if is_coded or said_in(text).is_of_a_race else ()


def in_place_of_a_class(name: str) -> Iterator[str]:
    """Yield the unknown words of a name such as "Pinks 200m heat", if it has just one or two."""
    text = _without_asides(name)
    said = said_in(text)
    words = _WORD.findall(text)
    if (said.distance or "round" in said.kinds) and "contest" not in said.kinds and not said.others[2:]:
        for word in words:
            is_unknown = word.isalpha() and word[2:] and plain(word) in said.others
            if is_unknown and not (dates.mentions_date(word) or _is_a_round(word) or _is_ordinary(word)):
                yield word


def _without_asides(text: str) -> str:
    """Return a name without its date, start, lane and number, and without who meets whom or who pays."""
    text = split_clock(unicodedata.normalize("NFKC", text))[1]
    text = re.sub(r"\b\d\d? (\w+)", lambda date: "" if plain(date[1]) in MONTHS else date[0], text)
    if VERSUS.search(text):
        text = "".join(re.split(r"(: | [-–] )", text)[:-1])
    return re.sub(r"\bby .*", "", NUMBER.sub("race ", LANE.sub(" ", text)))


def _is_ordinary(word: str) -> bool:
    """Tell whether a word is usual in any race's name, as "H1", "No" and "TBC" are."""
    return bool(_COUNTED.fullmatch(plain(word))) or is_label(
        word, "no_shorthand", "undecided", "about", "undrawn"
    )


def _is_abbreviated(word: str) -> bool:
    """Tell whether a word is a code such as "J18", or short and like "GM", "Jnr" or "Mast"."""
    key = plain(word).replace(" ", "")
    if _is_ordinary(word) or not word.isalnum():
        return False
    if _CODE.fullmatch(key):
        return True
    letters = re.sub(r"\d$", "", word)
    has_capitals = letters.isupper() or sum(map(str.isupper, letters)) > 1
    has_no_vowel = bool(re.fullmatch(r"[b-df-hj-np-tv-xz]+\d?", key))
    is_cut_short = bool(key[2:]) and any(" " not in one and one.startswith(key) for one in _OFTEN_CUT_SHORT)
    return (
        letters.isalpha() and len(letters) <= _MOST_LETTERS and (has_capitals or has_no_vowel or is_cut_short)
    )


def _is_known(word: str) -> bool:
    said = said_in(word)
    return said.is_of_a_race or bool(said.kinds)


def _says_nothing(word: str, text: str) -> bool:
    """Tell whether a word has no meaning, alone or beside others as "Sr" has in "Sr B"."""
    return not _is_known(word) and _facts(re.sub(rf"\b{word}\b", " ", text)) == _facts(text)


def _facts(text: str) -> Said:
    return replace(said_in(text), others=())


def _is_a_round(word: str) -> bool:
    return "round" in said_in(word).kinds or is_label(re.sub(r"\d$", "", word), "round_codes")


def _tells_the_round(words: list[str], place: int) -> bool:
    """Tell whether the word at ``place`` names the round.

    A lone letter does in "Final E", "E Final" and "Women F", but not in "F 200m heat".
    """
    word = words[place]
    if word[1:]:
        return _is_a_round(word)
    before, after = " ".join(words[:place][-1:]), " ".join(words[place + 1 :][:1])
    is_lettered = _is_a_round(before) or "filler" in said_in(before).kinds or plain(after) == "final"
    if is_lettered and word in "EFGHI":
        return True
    is_repeated = any(_is_a_round(one) and plain(one).startswith(plain(word)) for one in words[:place])
    return _is_a_round(word) and (is_repeated or sum(map(_is_a_round, words)) == 1)


def _names_a_trophy(words: list[str], place: int) -> bool:
    """Tell whether the word at ``place`` is part of a trophy's name, as "RBC" is in "RBC Harbour Cup"."""
    known = next(filter(_is_known, words[place:]), "")
    return words[place].isalpha() and is_label(known, "trophies")
