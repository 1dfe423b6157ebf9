"""Runs shell commands, and measures their time and memory."""

import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

# A command runs again until it has used this long or run this often, and its best run counts.
ENOUGH_SECONDS = 0.6
MOST_RUNS = 7


class Failed(Exception):
    """A command gave an error."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mb: float  # of the largest process, in a pipe
    written_mb: float
    figure: float  # the number that the command printed, if that is its job


def run(command: str, folder: Path, output: Path, launcher: tuple[str, ...] = ()) -> None:
    with output.open("wb") as stdout:
        done = subprocess.run(
            [*launcher, "bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
        )
    if done.returncode != 0:
        raise Failed(f"{command}\nended with status {done.returncode}:\n{done.stderr[-2000:]}")


class Stopwatch:
    """Measures each command once, however many jobs share it."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.known: dict[str, Measurement] = {}

    def measure(self, command: str, prints_figure: bool) -> Measurement:
        if command not in self.known:
            runs = [self.run_once(command, prints_figure)]
            while not prints_figure and len(runs) < MOST_RUNS and sum(one.seconds for one in runs) < ENOUGH_SECONDS:
                runs.append(self.run_once(command, prints_figure))
            self.known[command] = min(runs, key=lambda one: one.seconds)
        return self.known[command]

    def run_once(self, command: str, prints_figure: bool) -> Measurement:
        folder, peak = self.scratch / "run", self.scratch / "peak"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        start = time.perf_counter()
        # A child of this process would count Python's own memory, so GNU time stands between.
        run(command, folder, folder / "stdout", ("time", "-f", "%M", "-o", str(peak)))
        return Measurement(
            seconds=time.perf_counter() - start,
            peak_mb=int(peak.read_text()) * 1024 / 1e6,
            written_mb=sum(file.stat().st_size for file in folder.iterdir()) / 1e6,
            figure=float((folder / "stdout").read_text()) if prints_figure else float("nan"),
        )
