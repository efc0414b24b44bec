"""Messages point to options of the command line. In the editor they point to its own controls."""

import re

_ADVICE = {
    r"Add it to the roster, or give it as in --weight .*": "Fill it in under Roster.",
    r"give it, as in --weight \".*?=WEIGHT\"": "fill it in under Roster",
    r"Add --unit kg or --unit lb\.": "Choose the unit.",
    r"confirm with --unit (\w+)": r"choose \1 as the unit",
    r"--unit (\w+)": r"the unit \1",
    r"use --sheet": "name it under Read differently",
    r"leave out --sheet": "leave the sheet blank",
    r"with --column name=HEADING": "under Column of names",
    r"use --column name=1 --column weight=2": "give the columns of names and weights by number",
    r"(?:as in|with|use) --column (\"[^\"]*\"|\w+=\d+)": r"with \1 under Other columns",
    r"--column ": "",
    r"--(heat|boat)\b(?: N\b)?": r"the \1 number",
    r"Use --agent exact\.": "Try the agent exact.",
    r"Give a font that has it with --font\.": "The export command takes another font.",
    r": make one with seat --out or heats --out": "",
    r", or join the chart to a roster with --roster": " under Roster",
    r"use `dbpartition repair`": "use Repair",
    r"^the roster: ": "",
}


def for_editor(message: object) -> str:
    text = str(message)
    for pattern, advice in _ADVICE.items():
        text = re.sub(pattern, advice, text)
    return text
