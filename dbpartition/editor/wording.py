"""The editor's words for each hint, which point to its own controls."""

from datetime import date

from dbpartition.coach.model import hints
from dbpartition.coach.model.problems import Hint, as_note
from dbpartition.coach.model.questions import Answer, Question


def worded(message: object) -> str:
    """Any error, note or text, as the page shows it."""
    note = as_note(message)
    return f"{note.fact} {_words(note.hint) if note.hint else ''}".strip()


def day_of(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%b %Y}"


def _words(hint: Hint) -> str:
    match hint:
        case Question(answers=[Answer(setting="unit")]):
            return "Write its unit, as in 165 lb."
        case Question():
            return "To change that, use Read differently."
        case hints.AddWeight() | hints.JoinRoster():
            return "Fill it in under Roster."
        case hints.GiveWeight():
            return "fill it in under Roster."
        case hints.ExemptEnds():
            return "If the event allows it, exempt them under Rules."
        case hints.UseRepair():
            return "To replace them, use Repair."
        case hints.UseExactAgent():
            return "Try the agent exact."
        case hints.GiveFont():
            return (
                "The app fetches Chinese, Japanese and Korean once it has a signal. "
                "The export command takes any font."
            )
        case hints.GiveRoster():
            return "Choose it under Share."
        case hints.NameBirthColumn():
            return 'Add one headed "date of birth".'
        case hints.NameMembers():
            return "Set it for each of them, under Roster."
        case hints.UseTrial():
            return "You can choose another under Trials."
        case hints.SaveOne():
            return "save one under Share."
        case hints.NameForEnd(end):
            return f"Put one in the {end}'s place, and press Lock."
        case hints.SitOut() | hints.Concede():
            return "Press Apply."
    return str(hint)
