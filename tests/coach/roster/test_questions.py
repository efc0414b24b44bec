from hypothesis import given, settings
from hypothesis import strategies as st

from dbpartition.coach.model.questions import Answer, Question, Settings
from dbpartition.core.errors import InputError
from tests.coach.roster.files import join, read

HEADINGS = (
    "Name,Name,,Weight,kg,Side,Hand,Injured side,Left,Right,Cox,Row,Seat,Race,Heat 1,Heat 2,Boat,Sat 6,Sun 7,RSVP,"
    "Status,Yes,No,Regatta,Timestamp,Date,Which days?,Notes,Erg 500m,Paddle,Can't come,Job,Must race"
)
COLUMNS = [
    "Ann Lee,Bo Ström,Cy,Gil Hart,Total,Heat 2,Reserves,", "60,95,110,0,,#REF!", "left,R,both,not left,steer,", "x,,,",
    "yes,no,maybe,accepted,declined,(OK),soon", "1L,1R,2L,2R,drum,", "1,1,2,2,", "2:14,2:14:00,0:00,",
    "6/1/2026 9:00,1/6/2026 9:05,Sat 6,2026-06-06,",
]  # fmt: skip


@st.composite
def files(draw):
    header = draw(st.lists(st.sampled_from(HEADINGS.split(",")), min_size=1, max_size=5))
    kinds = [COLUMNS[0], *(draw(st.sampled_from(COLUMNS)) for _ in header)]
    lines = draw(
        st.lists(st.tuples(*(st.sampled_from(kind.split(",")) for kind in kinds)), min_size=1, max_size=5)
    )
    return " / ".join(
        ",".join(line) for line in [[draw(st.sampled_from(["Name", "", "Left"])), *header], *lines]
    )


@settings(max_examples=150)
@given(content=files(), reader=st.sampled_from([read, join]), choice=st.integers(0, 3))
def test_answering_always_ends_in_people_or_a_message(content, reader, choice):
    given = Settings()
    for _ in range(12):
        try:
            people = reader(content, **vars(given)).people
        except InputError as error:
            if not isinstance(question := getattr(error, "hint", None), Question):
                return
            given = given.answered(question.answers[choice % len(question.answers)])
        else:
            assert people
            return
    raise AssertionError(f"Still asking after {given}")


def test_an_option_can_be_pasted_into_a_shell():
    answers = (Answer("it does", "columns", ("attendance=Paid $5?",)), Answer("Sat 6", "date", "Sat 6"))
    assert str(Question(answers)) == """Add --column 'attendance=Paid $5?' (it does) or --date "Sat 6"."""
