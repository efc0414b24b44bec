"""What an agent may use while it plays. Agents are compared within a track first."""

from enum import StrEnum

from dbpartition.core.errors import InputError


class Track(StrEnum):
    """Each allows all that the one before does."""

    OBSERVATION = "observation"
    """An environment's observation and masks alone."""
    MODEL = "model"
    """The rules, to work out seatings up to two swaps ahead."""
    SEARCH = "search"
    """Anything."""

    @property
    def rank(self) -> int:
        return list(Track).index(self)


def track_of(agent: object, undeclared: Track = Track.SEARCH) -> Track:
    """Its attribute ``track``. An agent is handed the rules, so one that declares none may be searching."""
    declared = getattr(agent, "track", undeclared)
    if declared not in list(Track):
        raise InputError(f"{type(agent).__name__} has the track {declared!r:.60}: use {', '.join(Track)}.")
    return Track(declared)


def widest(*tracks: Track) -> Track:
    """The track of an agent that is made of parts with these."""
    return max(tracks, key=lambda track: track.rank)
