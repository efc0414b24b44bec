"""Each rule means the same in every place where it can be given."""

import subprocess
import sys

import pytest

from dbpartition.cli.rule_options import instructions_from
from dbpartition.coach.instructions import empty_lineup, read_instructions
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.people import Person
from dbpartition.coach.roster import read_roster
from dbpartition.coach.rules import PERSON_RULES, RULES, remarks
from dbpartition.coach.rules.values import Choice, Count, Numbers, Place, Tick
from dbpartition.editor.forms import Widget, rule_field

PLAIN = read_roster("club.csv", data=b"name,weight (kg)\nAda,70\nBo,80\n")
WITH_COLUMNS = [rule for rule in PERSON_RULES if rule.column and rule.option]


def example(rule):
    match rule.value:
        case Choice():
            return next(iter(rule.value.labels))
        case Tick():
            return "yes"
        case Count() | Numbers():
            return "2"
        case Place():
            return "2L"
    return "Bo"


@pytest.mark.parametrize("rule", WITH_COLUMNS, ids=lambda rule: rule.field)
def test_option_file_column_and_form_agree(rule, tmp_path):
    text = example(rule)
    typed = f"Ada={text}" if rule.option.is_table else "Ada"
    lineup = empty_lineup(PLAIN, instructions_from({rule.option.key: [typed]}))
    ada = lineup.find("Ada")
    assert remarks(ada)

    written = f"{{Ada: {text}}}" if rule.option.is_table else "Ada"
    (file := tmp_path / "rules.yaml").write_text(f"{rule.option.flag.lstrip('-')}: {written}")
    assert empty_lineup(PLAIN, read_instructions(file)).find("Ada") == ada

    sheet = f"name,weight (kg),{rule.field.replace('_', ' ')}\nAda,70,{text}\nBo,80,\n"
    assert read_roster("club.csv", data=sheet.encode()).find("Ada") == ada

    if rule.control:
        field = rule_field(rule, rule.control, PLAIN.find("Ada"), lineup)
        shown = {Widget.TICK: True, Widget.BOXES: [2]}.get(field.widget, text)
        answer = field.parse(shown)
        assert rule.current(ada) == (answer[:1] if field.widget is Widget.BOXES else answer)


def test_rules_keep_their_values_in_real_fields_and_share_no_option():
    lineup = empty_lineup(PLAIN)
    for rule in (rule for rule in RULES if rule.control):
        subject = lineup.people[0] if rule in PERSON_RULES else lineup.rules
        model = Person if rule in PERSON_RULES else BoatRules
        assert rule.fields(rule.current(subject)).keys() <= model.model_fields.keys()
    keys = [rule.option.key for rule in RULES if rule.option]
    assert len(keys) == len(set(keys))


def test_listing_the_options_loads_no_model():
    script = "import sys, dbpartition.cli.main; assert 'pydantic' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
