"""The puzzle again in plain Python, sharing no code with the package."""

from dbpartition import Rules
from dbpartition.core.generators import VALIDATION, Generator, stream


def draw(count, paddlers=8, kind="planted", rules=Rules(), seed=5, **ends):  # noqa: B008
    return Generator(kind, paddlers, **ends)(stream(VALIDATION, seed), count, rules)


def crew_of(boats, index):
    return list(zip(boats.weights[index].tolist(), boats.side_letters(index), strict=True))


def offsets(crew, trim=30, ends=0):
    """Each gap minus its target, for (weight, side letter) pairs; ``ends`` is drummer minus steer."""
    weights, half = [weight for weight, _ in crew], len(crew) // 4 * 2
    return sum(weights[::2]) - sum(weights[1::2]), sum(weights[:half]) - sum(weights[-half:]) + ends - trim


def judge(crew, trim=30, relaxation=0, ends=0):
    """Paddlers on a wrong side, and the error."""
    wrong = sum(side == "RL"[seat % 2] for seat, (_, side) in enumerate(crew))
    whole = all(weight == int(weight) for weight, _ in crew)
    error = 0
    for off, has_parity in zip(offsets(crew, trim, ends), (True, len(crew) % 4 == 0), strict=True):
        error += max(0, abs(off) - (relaxation or (whole and has_parity and off % 2 == 1)))
    return wrong, round(error, 5)


def swapped(crew, swaps):
    crew = list(crew)
    for first, second in swaps:
        crew[first], crew[second] = crew[second], crew[first]
    return crew


def quadrants(crew):
    """And the two middle seats, where there are any."""
    half = len(crew) // 4 * 2
    return tuple(
        tuple(sorted(part[side::2]))
        for part in (crew[:half], crew[half:-half], crew[-half:])
        for side in (0, 1)
    )


def best_by_breadth_first(crew, stop_when_solved=False, **rules):
    """The least (wrong-sided, error, swaps) over every seating, by any swaps at all."""
    pairs = [(a, b) for a in range(len(crew)) for b in range(a)]
    level, seen, best, depth = [crew], {quadrants(crew)}, (99, 0, 0), 0
    while level:
        best = min(best, *((*judge(seating, **rules), depth) for seating in level))
        if stop_when_solved and best[:2] == (0, 0):
            break
        following = []
        for seating in level:
            for pair in pairs:
                if (key := quadrants(after := swapped(seating, [pair]))) not in seen:
                    seen.add(key)
                    following.append(after)
        level, depth = following, depth + 1
    return best


def takes_masked_swap(crew, swaps):
    for first, second in swaps:
        crew = swapped(crew, [(first, second)])
        if first % 2 != second % 2 and any(crew[seat][1] == "RL"[seat % 2] for seat in (first, second)):
            return True
    return False


def revisits(crew, swaps):
    people = list(range(len(crew)))
    held = [quadrants(swapped(people, swaps[:count])) for count in range(len(swaps) + 1)]
    return len(set(held)) < len(held)
