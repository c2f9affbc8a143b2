"""What an unfinished audit has paid for, as JSON Lines. It holds counts, never text or keys."""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from whoasks.audit.plan import Job
from whoasks.vocabulary import Counts, Json, Series, Tally, UserError

FORMAT = 1  # part of the file's name, so no release reads another's
STALE_AFTER = 3 * 86400  # seconds; the model behind a name changes


class Journal:
    """Each line is one write, made before the next call, so a kill loses only what is in flight."""

    def __init__(self, data_dir: Path, meaning: str) -> None:
        self.path = data_dir / "audits" / f"{meaning}.v{FORMAT}.jsonl"
        self.done: set[Job] = set()
        self.kept = 0  # of those, the probes that are in the file
        self.counts: Tally = defaultdict(Counter)
        self.coverage: Counts = Counter()  # by the names in server/ledger.py
        self.calls = 0  # every attempt, those of unfinished probes among them

    def load(self) -> None:
        with self._io(), suppress(FileNotFoundError):
            if time.time() - self.path.stat().st_mtime > STALE_AFTER:
                return
            with self.path.open("rb") as file:
                for line in file:
                    with suppress(ValueError, TypeError, KeyError):  # torn by a kill
                        self._replay(json.loads(line))
        self.kept = len(self.done)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Goes on from what was loaded, and otherwise starts empty."""
        with self._io():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.calls:
                self.path.unlink(missing_ok=True)
            self._file = self.path.open("ab", buffering=0)
        with self._file:
            yield

    def note_calls(self, count: int) -> None:
        self._write({"calls": count})
        self.calls += count

    def note_probe(self, job: Job | None, counts: Tally, coverage: Counts) -> None:
        """What a confirmation adds has no `job`."""
        self._write({"probe": job, "counts": list(counts.items()), "coverage": coverage})
        self.add(job, counts, coverage)
        self.kept += job is not None

    def add(self, job: Job | None, counts: Tally, coverage: Counts) -> None:
        """Count a probe in this run only."""
        if job not in self.done:  # two runs of one audit can share the file
            self.done.update([job] if job else [])
            self.coverage.update(coverage)
            for series, cells in counts.items():
                self.counts[series].update(cells)

    def discard(self) -> None:
        with self._io():
            self.path.unlink(missing_ok=True)

    def _replay(self, entry: Json) -> None:
        if "calls" in entry:
            self.calls += entry["calls"]
        else:
            counts = {Series(*series): Counter(cells) for series, cells in entry["counts"]}
            self.add(entry["probe"] and Job(*entry["probe"]), counts, Counter(entry["coverage"]))

    def _write(self, entry: Json) -> None:
        with self._io():
            # The line break leads, so that nothing is ever joined to a torn line.
            self._file.write(b"\n" + json.dumps(entry, separators=(",", ":")).encode())

    @contextmanager
    def _io(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(
                f"Cannot keep the audit's journal in {self.path.parent}: {error.strerror}. "
                "Give another --data-dir."
            ) from None
