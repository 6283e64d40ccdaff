"""Builds the parts that a store lacks, side by side, with progress bars on standard error."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TimeElapsedColumn

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.part import Part

_AT_ONCE = 3  # the language model alone takes some 3 GB
_REPEATABLE = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def missing_parts(parts: Sequence[Part], store: Path) -> list[Part]:
    """What must be built for `parts` to exist: a part that is there needs its inputs no more."""
    absent = (part for part in parts if not (store / part.key).exists())
    ordered = (found for part in absent for found in (*missing_parts(part.needs, store), part))
    return list({part.key: part for part in ordered}.values())


def build_parts(parts: Sequence[Part], store: Path) -> None:
    waiting = missing_parts(parts, store)
    if not waiting:
        return
    running: dict[Future[None], Part] = {}
    columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
    bars = Progress(
        *columns, console=Console(stderr=True), redirect_stdout=False, refresh_per_second=2
    )
    bars.disable = not bars.console.is_terminal
    names = ", ".join(part.name for part in waiting)
    print(f"ghmt: building, once, in {store.parent}: {names}", file=sys.stderr)
    workers = _Workers(store, bars)
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        try:
            if not bars.disable:
                bars.start()
            while waiting or running:
                unfinished = {part.key for part in (*waiting, *running.values())}
                ready = [p for p in waiting if unfinished.isdisjoint(n.key for n in p.needs)]
                for part in ready[: _AT_ONCE - len(running)]:
                    waiting.remove(part)
                    running[threads.submit(workers.follow, part, workers.start())] = part
                for finished in wait(running, return_when=FIRST_COMPLETED).done:
                    del running[finished]
                    finished.result()
        finally:
            workers.stop()
            bars.live.stop()


class _Workers:
    def __init__(self, store: Path, bars: Progress) -> None:
        self._store = store
        self._bars = bars
        self._processes: list[subprocess.Popen[bytes]] = []
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  (closed by `stop`)

    def start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ghmt_dist.pack.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | _REPEATABLE | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._processes.append(process)
        return process

    def follow(self, part: Part, process: subprocess.Popen[bytes]) -> None:
        folder = self._store / part.key
        bar = self._bars.add_task(part.name, total=None)
        tenths = 0
        with process:
            assert process.stdin and process.stdout
            pickle.dump((part.builder, folder, part.arguments(self._store)), process.stdin)
            process.stdin.close()
            for answer in map(json.loads, process.stdout):
                if isinstance(answer, str):
                    raise GhmtError(answer)
                self._bars.update(bar, total=1, completed=min(answer, 0.99))
                if part.logs_progress and self._bars.disable and tenths < int(10 * answer) < 10:
                    tenths = int(10 * answer)
                    print(f"ghmt: {part.name}: {tenths}0%", file=sys.stderr)
        # The folder is the proof, not the exit status: py-rattler can crash as Python exits.
        if not folder.exists():
            raise GhmtError(f"building {part.name} failed{self._cause(process.returncode)}")
        self._bars.update(bar, total=1, completed=1)
        if self._bars.disable:
            print(f"ghmt: built {part.name}", file=sys.stderr)

    def stop(self) -> None:
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.wait()
        self._log.close()

    def _cause(self, status: int) -> str:
        if status < 0:
            return (
                f": signal {-status} killed it, which a lack of memory can cause; "
                "run the command again to go on from here"
            )
        self._log.seek(0)
        return ":\n" + self._log.read().decode(errors="replace")[-4000:]
