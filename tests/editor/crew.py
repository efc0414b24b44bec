"""People on a dock, who know nothing but the lines that are called out. It shares no code with the product."""

import re
from html import unescape

_BERTH = r"(?:boat (\d+), )?(\d+[LR]|drummer|steer)"
_NAME = r"([A-Z]\w*)"


def lines_on(page):
    """The lines under each boat of a page, by the boat's number."""
    lines = {}
    for number, boat in enumerate(page.split('<section class="boat')[1:], 1):
        if card := re.search(r'<section class="sheet calls.*?</ol>', boat, re.DOTALL):
            found = re.findall(r"<li><b>(.*?)</b>", card[0].replace("\n", " "))
            lines[number] = [unescape(line) for line in found]
    return lines


def boats_on(page):
    """Each person's boat and place."""
    seats = re.findall(r'data-place="(\w+)" data-boat="(\d+)" data-name="(\w+)"', page)
    return {name: (int(boat), place) for place, boat, name in seats}


def steps_of(line, boat):
    """For each person in a line: where it takes them to be, and where it sends them. None is the shore."""

    def at(other, place):
        return int(other or boat), place

    if swap := re.fullmatch(rf"Swap {_NAME} \({_BERTH}\) with {_NAME} \({_BERTH}\)\.", line):
        one, other = at(*swap.group(2, 3)), at(*swap.group(5, 6))
        return {swap[1]: (one, other), swap[4]: (other, one)}
    steps = {}
    for part in line.removesuffix(".").split("; "):
        if found := re.fullmatch(rf"{_NAME} \({_BERTH}\) to {_BERTH}", part):
            steps[found[1]] = at(*found.group(2, 3)), at(*found.group(4, 5))
        elif found := re.fullmatch(rf"{_NAME} \({_BERTH}\) steps out", part):
            steps[found[1]] = at(*found.group(2, 3)), None
        else:
            found = re.fullmatch(rf"[Rr]eserve {_NAME} in at {_BERTH}", part)
            assert found, f"Nobody understands: {line}"
            steps[found[1]] = None, at(*found.group(2, 3))
    return steps


class Crew:
    """Where the people of one heat really sit."""

    def __init__(self, seats):
        self.seats = dict(seats)

    def has_done(self, line, boat):
        return all(self.seats.get(name) == to for name, (_, to) in steps_of(line, boat).items())

    def hear(self, line, boat):
        """A line that they have just followed changes nothing. Any other must fit where they sit."""
        if self.has_done(line, boat):
            return
        for name, (source, target) in steps_of(line, boat).items():
            is_at = self.seats.pop(name, None)
            assert is_at == source or is_at is target is None, f"{name} is not where this line says: {line}"
            if target:
                self.seats[name] = target
        assert len(set(self.seats.values())) == len(self.seats), f"Two people share a seat after: {line}"


def starts_on(page):
    """The start of each race to come on the Day screen."""
    races = re.findall(
        r'(\d\d:\d\d)</span>\s*<span class="race-words"><b dir="auto">(.*?)</b>', page.split("Raced</h2>")[0]
    )
    return {unescape(name): time for time, name in races}


def start_lines_on(page):
    return [unescape(line) for line in re.findall(r'<p class="start-call" dir="auto">(.*?)</p>', page)]


def time_of(minutes):
    return f"{minutes // 60:02}:{minutes % 60:02}"


class Programme:
    """When people believe that each race to come starts."""

    def __init__(self, starts):
        self.starts = dict(starts)

    def has_done(self, line):
        return self._after(line) == self.starts

    def hear(self, line):
        self.starts = self._after(line)

    def _after(self, line):
        starts = self.starts
        if found := re.fullmatch(r"(\w+) \(\d\d:\d\d\) is scratched\.", line):
            return {name: time for name, time in starts.items() if name != found[1]}
        if found := re.fullmatch(r"(\w+) (?:is added,|starts) at (\d\d:\d\d)(?:, not \d\d:\d\d)?\.", line):
            return starts | {found[1]: found[2]}
        if re.match(r"\d+ minutes (later|earlier): ", line):
            return starts | dict(re.findall(r"(\w+) at (\d\d:\d\d)", line))
        every = r"Every race from (\w+) on(?:, but for (.*),)? is (\d+) minutes (\w+): \1 starts at (\S+)\."
        found = re.fullmatch(every, line)
        assert found, f"Nobody understands: {line}"
        first, others, minutes, way, start = found.groups()
        if starts[first] == start:
            return starts
        by = int(minutes) if way == "later" else -int(minutes)
        moved = {
            name: time_of(60 * int(time[:2]) + int(time[3:]) + by)
            for name, time in starts.items()
            if time >= starts[first] and name not in re.findall(r"\w+", others or "")
        }
        assert moved[first] == start, f"{first} was not at {starts[first]} for: {line}"
        return starts | moved
