"""Runs the pipeline over recorded or simulated sensors, scheduled by their time alone."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from emotopet.body import tract, voice
from emotopet.lab.bags import Record
from emotopet.lab.eyesight import Eyes
from emotopet.lab.locks import LOCK_FILE, locked
from emotopet.lab.pipeline import Pipeline
from emotopet.lab.playback import ALL_RECOMPUTED, Playback
from emotopet.lab.rigs import Rig
from emotopet.lab.run_file import RUN_FILE, TRACE_FILE, describe_run
from emotopet.lab.trace import Trace
from emotopet.lab.video import Video
from emotopet.model.errors import InputError
from emotopet.model.settings import PetSettings, RendererSettings, VoiceSettings
from emotopet.wire import topics

VIDEO_FILE, DRAFT_FOLDER = "view.mp4", "unfinished"
_FILES = VIDEO_FILE, RUN_FILE, TRACE_FILE

Watch = Callable[[float, Pipeline], object]


@dataclass
class Outcome:
    """What a replay wrote, and each different problem that it met.

    `refused` gives a reason for each topic of which every message was refused. `verdict`
    compares the pet with the recorded one.
    """

    lines: Counter[str] = field(default_factory=Counter)
    frames: int = 0
    verdict: str = ""
    problems: list[str] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)


def replay(  # noqa: PLR0913
    records: Iterable[Record],
    rig: Rig,
    out: Path,
    *,
    playback: Playback = ALL_RECOMPUTED,
    video: bool = False,
    watch: Watch = lambda *_: None,
    eyes: Eyes | None = None,
) -> Outcome:
    """Write the trace, `run.json` and any video into a folder. `watch` sees each moment."""
    core, renderer = rig.settings(PetSettings), rig.settings(RendererSettings)
    if video and not renderer:
        raise InputError("--video needs hmd_renderer, which is not in this rig.")
    with _drafted(out) as draft:
        with ExitStack() as files:
            file = files.enter_context(
                (draft / TRACE_FILE).open("w", encoding="utf-8", newline="\n")
            )
            trace = Trace(file.write)
            pipeline = Pipeline(rig, playback, trace, drawing=video, eyes=eyes)
            run = _Run(pipeline, trace, playback.start_s)
            if core:
                run.every(core.rate, pipeline.think)
            if video and renderer:
                sample_rate = tract.RATE if rig.settings(VoiceSettings) else None
                film = Video(draft / VIDEO_FILE, renderer.rate, sample_rate, playback.start_s)
                files.enter_context(film).underlay(pipeline.weather)
                run.every(voice.TICK_HZ, lambda t: film.dub(pipeline.sound(t)))
                run.every(renderer.rate, lambda t: run.film(t, film))
            run.play(records, watch)
        run.outcome.verdict = pipeline.core.verdict()
        about = describe_run(rig, playback.taken, run.outcome.verdict, pipeline.surfaces)
        (draft / RUN_FILE).write_text(about.model_dump_json(), "utf-8")
    return run.outcome


@contextmanager
def _drafted(out: Path) -> Iterator[Path]:
    """Give a folder for a run's files. One that is cut short is kept, but replaces no other."""
    draft = out / DRAFT_FOLDER
    draft.mkdir(parents=True, exist_ok=True)
    with locked(draft, f"Another run is writing to {out}. Wait for it, or give another --out."):
        kept = not (out / TRACE_FILE).exists()
        _clear(draft)  # A run that was killed leaves its files.
        try:
            yield draft
            kept = True
        finally:
            for name in _FILES if kept else ():
                (out / name).unlink(missing_ok=True)  # An earlier run's would not match the rest.
                with suppress(FileNotFoundError):
                    (draft / name).rename(out / name)
            _clear(draft)
            with suppress(OSError):  # Whatever else is in it is not ours.
                (draft / LOCK_FILE).unlink()  # Last, since the next run can then begin.
                draft.rmdir()


def _clear(draft: Path) -> None:
    for name in _FILES:
        (draft / name).unlink(missing_ok=True)


def run_through(records: Iterable[Record], rig: Rig, trace: Trace, watch: Watch) -> Outcome:
    """Do as `replay`, with no files and no pictures."""
    pipeline = Pipeline(rig, ALL_RECOMPUTED, trace, drawing=False)
    run = _Run(pipeline, trace, 0.0)
    if core := rig.settings(PetSettings):
        run.every(core.rate, pipeline.think)
    run.play(records, watch)
    return run.outcome


class _Run:
    def __init__(self, pipeline: Pipeline, trace: Trace, start_s: float) -> None:
        self.outcome = Outcome(trace.counts)
        self._pipeline, self._trace, self._start_s = pipeline, trace, start_s
        self._timers: list[tuple[float, int, Iterator[float], Callable[[float], None]]] = []
        self._accepted: set[str] = set()

    def every(self, rate_hz: float, work: Callable[[float], None]) -> None:
        times = (self._start_s + tick / rate_hz for tick in count())
        heapq.heappush(self._timers, (next(times), len(self._timers), times, work))

    def play(self, records: Iterable[Record], watch: Watch) -> None:
        t, pipeline = self._start_s, self._pipeline
        for record in records:
            t = max(t, record.t)
            self.take(record)
            watch(t, pipeline)
        pipeline.finish(t)
        self.note(t, pipeline.problems or pipeline.unfinished)

    def take(self, record: Record) -> None:
        """Run the timers that fell due before a record, then the record."""
        while self._timers and self._timers[0][0] < record.t:
            t, order, times, work = self._timers[0]
            heapq.heapreplace(self._timers, (next(times), order, times, work))
            work(t)
        topic = record.channel.name
        try:
            self._feed(record)
        except InputError as error:
            self.note(record.t, [str(error)])
            if topic not in self._accepted and record.channel is not topics.INTERVENTIONS:
                self.outcome.refused[topic] = str(error)
        else:
            self._accepted.add(topic)
            self.outcome.refused.pop(topic, None)
        self.note(record.t, self._pipeline.problems)

    def film(self, t: float, video: Video) -> None:
        if (picture := self._pipeline.draw(t)) is not None:
            video.add(t, picture)
            self.outcome.frames = video.frames

    def note(self, t: float, problems: list[str]) -> None:
        for problem in problems:
            if problem not in self.outcome.problems:
                self.outcome.problems.append(problem)
                self._trace.problem(max(t, self._start_s), problem)

    def _feed(self, record: Record) -> None:
        if isinstance(record.value, InputError):
            raise record.value
        self._pipeline.take(record)
