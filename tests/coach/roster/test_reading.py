import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dbpartition.coach.roster import read_roster
from dbpartition.core.errors import InputError


def read(content, **options):
    """``content`` has " / " between its lines."""
    return read_roster("club.csv", data=content.replace(" / ", "\n").encode(), **options)


def column(content, field, **options):
    return [getattr(person, field) for person in read(content, **options).people]


@pytest.mark.parametrize(
    ("content", "field", "values"),
    [
        ("name,weight,name,weight / A,70,B,80", "name", ["A", "B"]),
        ("Crew,Otters / Captain,Pia /  / Name,Signature / Ann, / Bo,", "name", ["Ann", "Bo"]),
        ("Crew list,Notes / No,Name / 1,Ann / 2,Bo", "name", ["Ann", "Bo"]),
        ("name,kg / Ann\0Lee,60 / Ada Total,70 / Total,130", "name", ["Ann Lee", "Ada Total"]),
        ("First name,Surname / Ann,Lee", "name", ["Ann Lee"]),
        ("Vorname,Name / Ann,Lee", "name", ["Ann Lee"]),
        ("Name,Surname / Ann,Lee", "name", ["Ann Lee"]),
        ("Name,First name / Ann Lee,Ann", "name", ["Ann Lee"]),
        ("Crew,Paddler name,Emergency contact name / A,Ann,Bo / A,Cy,Di", "name", ["Ann", "Cy"]),
        ("Paddler,Name / 1,Ann / 2,Bo", "name", ["Ann", "Bo"]),
        ("name,side / Sum,L / Women / Cox,R / name,side / Total,", "name", ["Sum", "Cox"]),
        ("name / \x1b[31mAnn\x1b[0m\u200b\xa0 Lee", "name", ["Ann Lee"]),
        ("name,What is your weight (in kg)? / A,70", "weight", [70]),
        ("name,kg,Target weight / A,70,65", "weight", [70]),
        ("name,weight / ,kg / A,110", "weight", [110]),
        ("name,weight (kg) / A,0 / B,n/a / C,? / D,- / E,7.05E+01", "weight", [None] * 4 + [70.5]),
        ("name,weight (kg) / A,154 lb / B,11st / C,70", "weight", [69.85, 69.85, 70]),
        ("name,weight,unit / A,100,kg / B,110,kg / C,154,lb", "weight", [100, 110, 69.85]),
        ("name,weight kg,weight lb / A,70, / B,,154", "weight", [70, 69.85]),
        ("name,side / A,L/R / B,Ambi / C,E / D,Left only / E,S", "side", ["either"] * 3 + ["left", "none"]),
        ("name,Paddles on / A,Left / B,Right / C,Drummer", "side", ["left", "right", "none"]),
        ("name,Shirt,Which way? / A,L,R / B,S,L", "side", ["right", "left"]),
        ("name,side,role / A,n/a,steer / B,,steer", "side", ["none", "either"]),
        (
            "name,Are you attending on Saturday? / A,Yes please / B,Sorry I can't",
            "attendance",
            ["confirmed", "no"],
        ),
        ("name,Days available / A,Monday", "attendance", ["confirmed"]),
        ("name,side / A,P / B,S", "side", ["left", "right"]),
        ("name,side / A,Port / B,S", "side", ["left", "right"]),
        ("name,side / A,L / B,P", "side", ["left", "right"]),
        ("name,side / A,← / B,→ / C,↔", "side", ["left", "right", "either"]),
        ("name,role / A,P / B,S", "side", ["either", "either"]),
        ("name,role / A,P / B,S", "can_steer", [False, True]),
        ("name,role / A,Non-paddler / B,none", "side", ["none", "either"]),
        ("name,role / A,learning to steer / B,ex-steer", "can_steer", [False, False]),
        ("nom,côté / A,D / B,les deux", "side", ["right", "either"]),
        ("nome,lado / A,E / B,D", "side", ["left", "right"]),
        ("nome,lato / A,S / B,D", "side", ["left", "right"]),
        ("nom,sexe / A,F / B,M / C,H", "gender", ["female", "male", "male"]),
        ("Imię;Nazwisko;Strona / Łukasz;Żak;lewa / Ala;Kot;P", "side", ["left", "right"]),
        ("Имя;Борт / Иван;левый / Аня;П", "side", ["left", "right"]),
        ("name,left,right / A,no, / B,,no", "side", ["right", "left"]),
        ("name,Paddles left side?,Right OK / A,x, / B,,x / C,x,x", "side", ["left", "right", "either"]),
        ("name,Left only,Right only,steer / A,y,n, / B,n,n, / C,,,y", "side", ["left", "either", "either"]),
        (
            "Name,Weight,Can paddle,, / ,kg,Left,Right,Steer / A,110,x,, / B,120,,x,x",
            "side",
            ["left", "right"],
        ),
        ("Name,Weight,Sex,Role,Side, / ,,,,L,R / A,70,F,,x, / B,80,M,,,x", "side", ["left", "right"]),
        ("name,Certified steer / A,y / B,n", "can_steer", [True, False]),
        ("name,Currently active / A,y / B,n", "active", [True, False]),
        (
            "name / Left side (1) / A / Rights / B / Drummers / C /  / D",
            "side",
            ["left", "right", "none", "either"],
        ),
        ("name,side / Steerers / A,L / Paddlers / B,R", "can_steer", [True, False]),
        ("name / Women /  / A / Men / B / Reserves / C", "gender", ["female", "male", None]),
        ("name / A / Inactive / B", "active", [True, False]),
        ("name / A (drummer) / B (left) / C (R)", "side", ["none", "left", "either"]),
        ("name,kg,side / A,70,L / Left total,70,L / Team average,70, / TOTAL (1),70,", "name", ["A"]),
        ("name,kg / A,70 / B,80 / Max,80 / Min,70", "name", ["A", "B"]),
        ("name,kg / A,70 / Max,70 / Sum Ying,60", "name", ["A", "Max", "Sum Ying"]),
        ("name,kg / A,70 / Max,90 / Min,50 / Total,210", "name", ["A", "Max", "Min"]),
        ("Row,Left,Right / 1,Na,Nan / 2,NA,Bo", "name", ["Na", "Nan", "Bo"]),
        ("姓名,体重(斤) / 李娜,120 / 王明,150", "weight", [60, 75]),
        ("name,weight (kg) / A,154# / B,120斤", "weight", [69.85, 60]),
        ("nom,côté / A,G / B,D", "side", ["left", "right"]),
        ("name,side / A, / B,either", "side_given", [False, True]),
        ("name,side / A,either (prefers left) / B,right preferred", "preferred_side", ["left", "right"]),
        ("name,side,preferred side / A,both,R / B,both,no preference", "preferred_side", ["right", None]),
        ("name,preferred side / A,R / B,no preference", "side", ["right", "either"]),
        (
            "name,left?,right?,steer? / A,Y,N,N / B,yes,✓, / C,n,n,y / D,N,N,N",
            "side",
            ["left", "either", "none", "none"],
        ),
        ("name,Can paddle,Can steer / A,yes,yes / B,no,yes", "side", ["either", "none"]),
        (
            "name,role / A,Sweep / B,helm / C,cox / D,not steer / E,captain",
            "can_steer",
            [True] * 3 + [False] * 2,
        ),
        ("name,role / A,steer / B,paddler", "side", ["either", "either"]),
        ("name,position / A,drummer / B,engine", "can_drum", [True, False]),
        ("name,weight,side / Ann,70,L / ann,70,R / Bo,80,L", "side", ["either", "left"]),
        ("name,active / A,yes / B,no / C,", "active", [True, False, True]),
        ("name,active / A,x / B,", "active", [True, False]),
        ("name,status,side / A,Inactive,L / B,Full member,R", "active", [False, True]),
        (
            "name,RSVP / A,Going / B,Maybe / C,Declined / D,",
            "attendance",
            ["confirmed", "maybe", "no", "maybe"],
        ),
        ("name,RSVP / A,yes / B, / C,?", "attendance", ["confirmed", "no", "maybe"]),
        ("name,coming / A,✓ / B,", "attendance", ["confirmed", "no"]),
        ("name,strength / A,1e99 / B,1e308", "strength", [None, None]),
        ("name,time trial / A," + "99:" * 200 + "1", "strength", [None]),
        (
            "name,position / A,Pacer / B,engine room / C,Rocket / D,stroke",
            "zone",
            ["pacer", "engine", "rocket", None],
        ),
        ("name,position / A,Pacer / B,Engine", "stroke", [True, False]),
        ("name,position,notes / A,Pacer, / B,Pacer,stroke / C,,pacer", "stroke", [False, True, False]),
        ("name,gender / A,W / B,male / C,NB / D,", "gender", ["female", "male", "other", None]),
        ("nombre,sexo / A,H / B,M", "gender", ["male", "female"]),
        ("name,height / A,180 / B,1.75 / C,5'10\" / D,tall", "height", [180, 175, 177.8, None]),
        ("name,time trial / A,2:08.5 / B,0:02:10 / C,DNF", "strength", [-128.5, -130, None]),
        ("name,rank / A,1 / B,2", "strength", [-1, -2]),
        ("name,strength / A,7", "strength", [7]),
        ("name,locked seat / A,1l / B,helm / C,", "locked_seat", ["1L", "steer", None]),
        ("name,seat,locked / A,1L,yes / B,1R,no", "locked_seat", ["1L", None]),
        ("name,allowed rows / A,1-3 / B,any / C,not 2-12", "allowed_rows", [(1, 2, 3), None, (1,)]),
        ('name,heats / A,"1, 3" / B,none / C,', "heats", [(1, 3), (), None]),
        ("name,must race,max races / A,x,2 / B,,", "max_races", [2, None]),
        ("name,seat / A,L1 / B,1 right / C,Drum / D,reserve / ,2L", "seat", ["1L", "1R", "drummer", None]),
        ("name,seat / A,1 / B,2 / C,3", "seat", ["1L", "1R", "2L"]),
        ("name,row,side / A,1,R / B,1,L / C,2,L", "seat", ["1R", "1L", "2L"]),
        ("row,name,side / 1,A,R / 2,B,L", "seat", [None, None]),
        ("Row,Left,Right / 1,Cox,Sum / 2,Empty,Bo / Steer,Cy,", "seat", ["1L", "1R", "2R", "steer"]),
        (
            ",Drummer,Di / Left,,Right / A,,B / C,,D / Reserves / E,,F",
            "seat",
            ["drummer", "1L", "1R", "2L", "2R", None, None],
        ),
        (
            "Left kg,Left,Row,Right,Right kg / 70,A,1,B,80 / 60,C,2,D,0 / 130,Total,,,80",
            "weight",
            [70, 80, 60, None],
        ),
    ],
)
def test_cells_are_read_as_clubs_write_them(content, field, values):
    assert column(content, field) == values


def test_a_column_for_each_heat_says_who_is_there():
    ann, bo = column("name,Heat 1,Heat 2 / Ann,x,x / Bo,x,", "heats")
    assert ann is None
    assert [heat in bo for heat in (1, 2, 3)] == [True, False, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,weight / A,70 /  / B,7o", 'club.csv, row 4: the weight "7o" is not a number.'),
        ("name,weight (kg) / A,-70", "row 2: -70 kg is not a person's weight"),
        ("name,weight (kg) / A,705", "row 2: 705 kg is not a person's weight"),
        ("name,weight / A,100 / B,110 / C,120", "could be kilograms or pounds. Add --unit"),
        (
            "name,weight / A,60 / B,70 / C,80 / D,165",
            "row 5: 165 kg is an unusual weight for D",
        ),
        ("name,weight / A,85 / B,88 / C,115 / D,120 / E,130", "could be kilograms or pounds"),
        ("name,weight / A,180lb / B,182lb / C,88", "the weight 88 could be kilograms or pounds"),
        ("name,weight / A,71,5", 'row 2: "71,5" is split over two columns'),
        ("name,weight / A,70 / ,80", 'row 3: the weight "80" has no name'),
        ('name,weight / "A,70 / B,80', "row 2: a quotation mark"),
        ("name,side / A,lfet", 'row 2: the side "lfet"'),
        ("name,side / A,not left", 'row 2: the side "not left"'),
        ("name,weight,side / Ann,70,L / ANN,71,R", "rows 2 and 3, with a different weight"),
        ('name,weight / Ann Lee,70 / "Lee, Ann",70', "rows 2 and 3"),
        ("name,seat / A,1L / B,1L", "both have the seat 1L"),
        ("name,seat / A,1L / B,1X", 'row 3: "1X" is not a seat'),
        ("name,seat,heat / A,1L,1 / B,1L,2", "Add --heat 1 or --heat 2"),
        ("name,must race / A,perhaps not", 'under "must race"'),
        ("name,Weight 2023,Weight 2024 / A,70,72", "could each be the weight"),
        ("Row,Left,Right / 1,A,B / 2,C,D / Row,Left,Right / 1,E,F", "has 2 heats"),
        ("Row,Left,Right / 1,A,B / 2,C,D / ,E,F", '"E" is in none of its rows'),
        ("Rower,weight,left,right / A,70,x,", "--column name=Rower"),
        ("Ann,70 / Bo,80", "no headings.*--column weight=2"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("name,weight,side / Ann,70,L / Ann,70,R", "Ann is in rows 2 and 3"),
        ("name,weight / A,70 / Average,70", 'Row 3 ("Average") was passed over'),
        ("name,side / A,L / ,R", "Row 3 was passed over"),
        ("name,role / A,treasurer / B,steer", '"treasurer"'),
    ],
)
def test_nothing_is_merged_or_dropped_without_a_word(content, note):
    assert any(note in str(found) for found in read(content).reading.notes)


def test_options_settle_what_cannot_be_guessed():
    content = "Rower;Spring;Autumn / Ann;100;110"
    roster = read(content, columns=["name=rower", "Autumn=weight"], unit="lb")
    assert roster.unit == "lb"
    assert roster.people[0].name == "Ann"
    assert roster.people[0].weight == 110
    assert column("Ann,70 / Bo,80", "weight", columns=["name=1", "weight=B"]) == [70, 80]
    assert column("name,hand / A,L / B,R", "side", columns=["ignore=hand"]) == ["either", "either"]
    assert column("name,side / A,blue", "side", columns=["ignore=side"]) == ["either"]
    assert column("name,seat,heat / A,1L,1 / B,1L,2", "name", heat=2) == ["B"]
    with pytest.raises(InputError, match='no column "Winter"'):
        read(content, columns=["name=Rower", "weight=Winter"])
    with pytest.raises(InputError, match="contradicts the unit lb"):
        read("name,weight (kg) / A,70", unit="lb")


HEADINGS = "name,first name,weight,kg,side,role,seat,row,left,right,steer,"
HEADINGS += "gender,height,tt,locked,rows,heats,heat,heat 1,active,"
CELLS = "Ann,Bo,70,150 lb,0,1,2,99,1L,L,R,x,no,drummer,Reserves,Total,empty,1-3,2:01,1e99,٣,²,-,,,"


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    header=st.lists(st.sampled_from(HEADINGS.split(",")), max_size=4),
    start=st.sampled_from([["name"], ["left", "right"]]),
    rows=st.lists(st.lists(st.sampled_from(CELLS.split(",")) | st.text(max_size=3), max_size=6), max_size=4),
)
def test_any_table_gives_people_or_a_message(header, start, rows):
    try:
        people = read(" / ".join(",".join(row) for row in [start + header, *rows])).people
    except InputError as error:
        people, message = None, str(error)
    assert people or message.startswith("club.csv")
