"""What a run measured, by the name of the job."""

from dataclasses import dataclass, field

from .jobs import JOBS
from .measure import Measurement


class NotRun(Exception):
    """A figure needs a job that this run left out."""


def look_up(measured: dict[str, Measurement], name: str) -> Measurement:
    if all(job.name != name for job in JOBS):
        raise KeyError(f"there is no job called {name}")
    if name not in measured:
        raise NotRun
    return measured[name]


@dataclass
class Results:
    ours: dict[str, Measurement] = field(default_factory=dict)
    peers: dict[str, Measurement] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)

    def of(self, name: str) -> Measurement:
        return look_up(self.ours, name)

    def peer_of(self, name: str) -> Measurement:
        return look_up(self.peers, name)
