"""The puzzle again in plain Python, sharing no code with the package."""

from dbpartition import Rules
from dbpartition.core.generators import VALIDATION, Generator, stream


def draw(count, paddlers=8, kind="planted", rules=Rules(), seed=5, **ends):  # noqa: B008
    return Generator(kind, paddlers, **ends)(stream(VALIDATION, seed), count, rules)


def crew_of(boats, index):
    return list(zip(boats.weights[index].tolist(), boats.side_letters(index), strict=True))


def judge(crew, trim=30, relaxation=0, ends=0):
    """Paddlers on a wrong side and the error, for (weight, side letter) pairs; ``ends`` is drummer minus steer."""
    weights, half = [weight for weight, _ in crew], len(crew) // 2
    wrong = sum(side == "RL"[seat % 2] for seat, (_, side) in enumerate(crew))
    error = 0
    for off in (
        sum(weights[::2]) - sum(weights[1::2]),
        sum(weights[:half]) - sum(weights[half:]) + ends - trim,
    ):
        odd = all(weight == int(weight) for weight in weights) and off % 2 == 1
        error += max(0, abs(off) - (relaxation or odd))
    return wrong, round(error, 5)


def swapped(crew, swaps):
    crew = list(crew)
    for first, second in swaps:
        crew[first], crew[second] = crew[second], crew[first]
    return crew


def quadrants(crew):
    half = len(crew) // 2
    return tuple(
        tuple(sorted(crew[start + side : start + half : 2])) for start in (0, half) for side in (0, 1)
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
