"""Finding the best seatings, by the priorities that are numbered in ``docs/lineups.md``.

A ``request`` is answered in three steps, each of which improves one ``draft`` of the day: ``counts`` settles how
many sit in each boat, ``crews`` or ``repairs`` who they are, and ``best_seats`` where each sits.
"""
