import shutil
import signal
import subprocess
import sys

import pyarrow.parquet as pq
import pytest

from ghmt_dist.corpus.run import Run


class Command:
    """The `ghmt` command, in a process of its own."""

    argv = (sys.executable, "-P", "-m", "ghmt_dist")

    def __call__(self, *arguments, input=b""):
        command = [*self.argv, *map(str, arguments)]
        return subprocess.run(command, input=input, capture_output=True, timeout=600)

    def start(self, *arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*self.argv, *map(str, arguments)]
        return subprocess.Popen(command, **pipes, preexec_fn=heed_interrupts, **options)


def heed_interrupts():
    """A shell starts background jobs deaf to Ctrl-C, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture(scope="session")
def ghmt(pack):
    return Command()


@pytest.fixture
def mounted(tmp_path):
    """Runs a script in `tmp_path`, with a small disk on a folder. `"$@"` in it is the command."""
    probe = ["unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", tmp_path]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("needs a mount namespace")

    def run(folder, options, script, command):
        script = f"mount -t tmpfs -o {options} tmpfs {folder} || exit\n{script}"
        alone = ["unshare", "-rm", "sh", "-c", script, "sh", *command]
        return subprocess.run(alone, cwd=tmp_path, capture_output=True, text=True, timeout=600)

    return run


@pytest.fixture(scope="session")
def sentences():
    """Sixty different lines, some of them blank."""
    subjects = ["El gato", "La niña", "Mi hermano", "El médico", "Una mujer"]
    rests = ["bebe leche", "compró {} libros", "no abre la puerta {}", "vive en la casa {}"]
    return [
        "" if i % 13 == 5 else f"{subjects[i % 5]} {rests[i % 4].format(i)}." for i in range(60)
    ]


@pytest.fixture(scope="session")
def rows_of():
    """A run's rows, stats aside, as any Parquet reader finds them in its folder."""

    def read(where):
        folder = Run(where).folder.translations
        table = pq.read_table(folder.path, filesystem=folder.fs)
        return table.drop_columns("stats").to_pylist()

    return read
