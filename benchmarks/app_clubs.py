"""The app's answers, in Chromium, beside the native planner's, on invented clubs. Nothing is timed."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import lineup_checker as checker
from benchmarks import recording, regatta, regatta_checker
from benchmarks.app_phone import SLOWDOWN, Phones, built_site, in_worker, seconds_to_count
from benchmarks.clubs import blank_lineup, club_size
from benchmarks.regatta_days import AT_PRACTICE, write_day
from dbpartition.coach import planner
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.storage import to_dict
from dbpartition.harness.pages import markdown_table

HEATS_EVERY = 5
EVENTS_EVERY = 20
SLOWED_EVERY = 10
CORES = 2


@dataclass
class Question:
    """``before`` is what is repaired. ``rules`` counts the rules that an answer breaks."""

    kind: str
    call: tuple
    rules: Callable
    before: object = None

    def __post_init__(self):
        function, *arguments = self.call
        self.native = function(*arguments)


def boats_of(saved):
    return [to_dict(lineup) for _, _, lineup in as_plan(saved).lineups()]


def broken_rules(saved):
    return len((checker.plan_faults if isinstance(saved, Plan) else checker.faults)(to_dict(saved)))


def broken_regatta_rules(day, missing, plan):
    counts = regatta.tally(plan, day, regatta_checker.read(day.races), missing)
    return sum(counts[rule] for rule in ("clashes", "over", "ineligible", "other"))


def questions_on(seed, folder):
    """Both planners repair the same seating, which is the native one."""
    rng = random.Random(seed)
    blank = blank_lineup(seed, club_size(seed))
    yield (seat := Question("Seat", (planner.seat, blank), broken_rules))
    missing = rng.sample(seat.native.paddlers, 1 + seed % 2)
    yield Question("Repair", (planner.repair, seat.native, missing), broken_rules, seat.native)
    if seed % HEATS_EVERY == 0:
        yield Question("Three heats", (planner.plan_heats, blank, 3), broken_rules)
    if seed % EVENTS_EVERY == 0:
        yield from _on_a_practice(seed // EVENTS_EVERY)
        yield from _on_a_regatta(seed // EVENTS_EVERY, folder)


def _on_a_practice(seed):
    blank = blank_lineup(seed, AT_PRACTICE, 2)
    yield (practice := Question("Practice", (planner.plan_practice, blank), broken_rules))
    plan = practice.native
    missing = [random.Random(seed).choice(plan.lineup(1).paddlers)]
    yield Question("Practice repaired", (planner.repair_plan, plan, 1, missing), broken_rules, plan)


def _on_a_regatta(seed, folder):
    day = write_day(folder, seed)
    call = (planner.plan_day, regatta.blank_day(day))
    yield (races := Question("Regatta", call, partial(broken_regatta_rules, day, [])))
    plan = races.native
    missing = [random.Random(seed).choice(plan.lineup(regatta.NEXT_RACE).paddlers)]
    call = (planner.repair_plan, plan, regatta.NEXT_RACE, missing)
    with suppress(planner.Conflict):  # Natively: that no-show leaves no legal day.
        yield Question("Regatta repaired", call, partial(broken_regatta_rules, day, missing), plan)


def error(boats):
    """The worst boat's, and the total."""
    errors = list(map(checker.error, boats))
    return round(max(errors), 3), round(sum(errors), 3)


def aboard(boats):
    return sum(len(checker.places(boat)) for boat in boats)


def moves(before, boats):
    pairs = zip(before, boats, strict=True)
    return sum(checker.moved(checker.places(old), checker.places(new)) for old, new in pairs)


def tally(question, answer):
    ours = boats_of(answer)
    native = boats_of(question.native)
    before = boats_of(question.before) if question.before else None
    found = {
        "Answers": 1,
        "Hard rules broken": question.rules(answer),
        "As many aboard as natively": aboard(ours) == aboard(native),
        "The same error": error(ours) == error(native),
        "More error": error(ours) > error(native),
    }
    if before:
        found["The same number of moves"] = moves(before, ours) == moves(before, native)
        found["More moves"] = moves(before, ours) > moves(before, native)
    if len(ours) == 1:
        seating = checker.places(before[0]) if before else None
        standings = [checker.standing(boats[0], before=seating) for boats in (ours, native)]
        found["Equal in all of priorities 1 to 8"] = checker.first_difference(*standings) is None
    return found | {
        "Proven best in the app": all(boat["proven"] for boat in ours),
        "Proven best natively": all(boat["proven"] for boat in native),
    }


def answered_natively(seed, folder):
    (own := Path(folder, str(seed))).mkdir()
    return list(questions_on(seed, own))


def asked(seeds, folder, fast, slowed):
    """Each question with its seed, the future of the app's answer, and that of any second answer, slowed."""
    kinds = set()
    with ProcessPoolExecutor(CORES, get_context("spawn")) as processes:
        for number, questions in enumerate(processes.map(partial(answered_natively, folder=folder), seeds)):
            for question in questions:
                is_one_boat = not isinstance(question.native, Plan)
                is_asked_again = question.kind not in kinds or (is_one_boat and number % SLOWED_EVERY == 0)
                kinds.add(question.kind)
                again = slowed.submit(in_worker, *question.call) if is_asked_again else None
                yield seeds[number], question, fast.submit(in_worker, *question.call), again


def main():
    parser = recording.parser(__doc__)
    parser.add_argument("--clubs", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0, help="tune on other seeds than those recorded")
    arguments = parser.parse_args()
    site = built_site()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.clubs)
    columns = defaultdict(Counter)
    with (
        TemporaryDirectory() as folder,
        closing(Phones(site, CORES)) as fast,
        closing(Phones(site, CORES, SLOWDOWN)) as slowed,
    ):
        fast.wait_until_started()
        slowed.wait_until_started()
        slowdown = slowed.submit(seconds_to_count).result() / fast.submit(seconds_to_count).result()
        for seed, question, answer, again in list(asked(seeds, folder, fast, slowed)):
            found = tally(question, answer.result())
            if found["Hard rules broken"] or found["More error"] or found.get("More moves"):
                print(f"Seed {seed}, {question.kind}: {found}", flush=True)
            if again:
                found |= {"Asked again, slowed": 1, "The very same answer": again.result() == answer.result()}
            columns[question.kind].update({row: int(count) for row, count in found.items()})
    rows = [(row, *(column.get(row, "") for column in columns.values())) for row in columns["Repair"]]
    text = (
        f"{markdown_table(['', *columns], rows)}\n\n"
        f"Slowed {SLOWDOWN} times, a fixed sum in the jobs' worker took {slowdown:.1f} times as long."
    )
    recording.publish(arguments, "app.md", "app-clubs", text, timed=False)


if __name__ == "__main__":
    main()
