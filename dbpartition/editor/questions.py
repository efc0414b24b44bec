"""The forms that ask how a file is to be read."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from dbpartition.coach.model.people import Reading
from dbpartition.coach.model.problems import as_note
from dbpartition.coach.model.questions import Answer, Question, Settings, WordQuestion
from dbpartition.coach.roster import MEANINGS, RACE_MEANINGS
from dbpartition.coach.roster.schedule import glossary_of
from dbpartition.core.errors import InputError
from dbpartition.editor.forms import Answers, Button, Form, Widget, choice, text
from dbpartition.editor.uploads import Purpose, Upload

Read = Callable[[Upload], Awaitable[None]]
"""Reads the file again, with what the coach has said."""

_READ = "Read the file"
_LONGEST_TOGGLES = 36
_MOST_COLUMNS = 40
_UNITS = {None: "Guess", "kg": "Kilograms", "lb": "Pounds", "jin": "Jin"}


def form_for(error: InputError, upload: Upload, read: Read) -> Form | None:
    """None if no answer could mend it."""
    note = as_note(error)
    match note.hint:
        case Question(answers=[only]) if upload.is_pasted and only.setting != "weights":
            return None  # The list is mended sooner than such a question is understood.
        case WordQuestion():
            return _word_form(upload, note.fact, note.hint, read)
        case Question():
            return _question_form(upload, note.fact, note.hint, read)
    return None


def _question_form(upload: Upload, fact: str, question: Question, read: Read) -> Form:
    """No answer is chosen beforehand, since the reader could not tell."""
    answers = {str(number): answer for number, answer in enumerate(question.answers, start=1)}
    labels = {key: _label(answer) for key, answer in answers.items()}

    def answered(given: Answers) -> Awaitable[None]:
        if given["answer"] not in answers:
            raise InputError("Choose one.")
        return read(replace(upload, settings=upload.settings.answered(answers[given["answer"]])))

    field = choice("answer", "Your answer", labels, None, wide=True)
    if sum(map(len, labels.values())) > _LONGEST_TOGGLES:
        field = replace(field, widget=Widget.MENU)
    return Form(f"How to read {upload.name}", fact, [field], [Button(_READ, answered)])


def _word_form(upload: Upload, fact: str, question: WordQuestion, read: Read) -> Form:
    """The usual meanings take one tap, and any other is typed."""

    def answered(answer: Answer, given: Answers) -> Awaitable[None]:
        return read(replace(upload, settings=upload.settings.answered(answer)))

    def typed(given: Answers) -> Awaitable[None]:
        answer = question.meaning(given["meaning"])
        try:
            glossary_of(answer.value)
        except InputError:
            raise InputError("Tap a meaning, or type a class, an age or a boat.") from None
        return answered(answer, given)

    usual = [Button(_label(one), partial(answered, one), main=False, quick=True) for one in question.answers]
    other = text("meaning", "Or it means", "", hint="As in women 50+ small boat", wide=True)
    return Form(f"How to read {upload.name}", fact, [other], [*usual, Button(_READ, typed)])


def _label(answer: Answer) -> str:
    return answer.label[:1].upper() + answer.label[1:]


def settings_form(upload: Upload, reading: Reading, purpose: Purpose, problem: str, read: Read) -> Form:
    """Each column with the meaning that it was given, for a file that has been read already."""
    settings = upload.settings
    meanings = [*reading.columns.items(), *((title, "ignore") for title in reading.ignored)]
    columns = {f"column {number}": column for number, column in enumerate(meanings[:_MOST_COLUMNS], start=1)}
    is_schedule = purpose == Purpose.RACES
    offered = RACE_MEANINGS if is_schedule else MEANINGS
    fields = [
        *([] if is_schedule else [choice("unit", "Weights are in", _UNITS, settings.unit, wide=True)]),
        *(
            choice(key, title, {one: _in_words(one) for one in (meaning, "ignore", *offered)}, meaning)
            for key, (title, meaning) in columns.items()
        ),
        text(
            "sheets",
            "Sheets",
            " / ".join(settings.sheets),
            hint="" if is_schedule else "As in Women / Men",
            folded=True,
        ),
        text(
            "encoding", "Encoding", settings.encoding, hint="If names look wrong, as in cp1250", folded=True
        ),
    ]

    def read_as(said: Settings) -> Awaitable[None]:
        return read(replace(upload, settings=said, is_afresh=True))

    def again(given: Answers) -> Awaitable[None]:
        changed = {
            re.sub(r"^column (?=\d+$)", "", title): given[key]
            for key, (title, meaning) in columns.items()
            if given[key] != meaning
        }
        kept = [column for column in settings.columns if column.partition("=")[2] not in changed]
        said = (*kept, *(f"{meaning}={heading}" for heading, meaning in changed.items()))
        # No sheet has a slash in its name.
        sheets = tuple(filter(None, map(str.strip, given["sheets"].split("/"))))
        return read_as(
            replace(
                settings,
                unit=given.get("unit"),
                columns=said,
                sheets=sheets,
                encoding=given["encoding"] or None,
            )
        )

    buttons = [Button(_READ, again), Button("Start afresh", lambda _: read_as(Settings()), main=False)]
    asked = "your team or the day" if is_schedule else "a date, a heat or a boat"
    hint = f"Change what was misread. Start afresh to be asked again for {asked}."
    return Form(
        f"How to read {upload.name}", hint, fields, buttons, fold="Sheets and encoding", problem=problem
    )


def _in_words(meaning: str) -> str:
    return "Not used" if meaning == "ignore" else meaning.replace("_", " ").capitalize()
