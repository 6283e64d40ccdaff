"""The job when the Ray that it starts for itself dies, or has no room, and whose code it runs."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import ghmt_dist
from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.session_folder import session_folder
from ghmt_dist.shipped import JOBS, LEXICONS, LM


@pytest.fixture
def short():
    """A TMPDIR that is short enough for Ray's sockets."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield Path(folder)


@pytest.fixture
def held(ghmt, short, sentences, tmp_path):
    """A driver that has written one shard, and whose worker waits in the second."""
    (tmp_path / "in.txt").write_text("\n".join([*sentences[:5], "ESPERA"]), encoding="utf-8")
    (tmp_path / "gate").touch()
    path = os.pathsep.join([str(Path(__file__).parent / "faults"), os.getenv("PYTHONPATH", "")])
    variables = {"TMPDIR": str(short), "GHMT_TEST_FAULTS": str(tmp_path), "PYTHONPATH": path}
    options = ["-o", tmp_path / "run", "--shard-rows", 5, "--workers", 1]
    with ghmt.start("translate", tmp_path / "in.txt", *options, env=os.environ | variables) as job:
        while not (tmp_path / "waiting").exists():
            assert job.poll() is None, job.stderr.read()
            time.sleep(0.05)
        yield job
        job.kill()


@pytest.mark.parametrize(("server", "name"), [("raylet", "(raylet)"), ("gcs_server", "(GCS)")])
def test_a_dead_server_stops_the_job_with_advice(held, short, tmp_path, server, name):
    processes = psutil.Process(held.pid).children(recursive=True)
    next(process for process in processes if process.name() == server).kill()
    printed, errors = held.communicate(timeout=300)
    assert (held.returncode, printed) == (1, b"")
    assert name in errors.decode().splitlines()[-1]
    assert errors.endswith(b"run the same command again to resume\n")
    assert list(Run(tmp_path / "run", partial=True).files) == [range(5)]
    assert list(short.iterdir()) == []


def test_a_job_leaves_no_folder_and_removes_a_killed_jobs(held, short, monkeypatch):
    [theirs] = short.iterdir()
    monkeypatch.setenv("RAY_TMPDIR", str(short))
    with session_folder() as ours:
        assert set(short.iterdir()) == {theirs, ours}
    driver = psutil.Process(held.pid)
    for process in [driver, *driver.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    held.wait()
    with session_folder():
        assert not theirs.exists()
    assert list(short.iterdir()) == []


@pytest.mark.parametrize("name", ["x" * 60, "ñ" * 5])
def test_a_long_tmpdir_is_not_used_for_sockets(short, monkeypatch, name):
    (short / name).mkdir()
    monkeypatch.setenv("RAY_TMPDIR", str(short / name))
    monkeypatch.setattr(tempfile, "tempdir", str(short / name))
    with session_folder() as folder:
        socket = folder / "session_2000-01-01_00-00-00_000000_4194304/sockets/plasma_store"
        assert len(bytes(socket)) <= 103


@pytest.mark.parametrize("when", ["at the start", "as a worker starts"])
def test_a_full_tmpdir_is_named(ghmt, mounted, short, tmp_path, when):
    (tmp_path / "in.txt").write_text("Hola.\n")
    fill = 'cat /dev/zero >> "$TMPDIR/filler" 2> /dev/null'
    script = {
        "at the start": f'{fill}; truncate -s -64K "$TMPDIR/filler"; "$@"',
        "as a worker starts": f"""
            "$@" & until ls "$TMPDIR"/*/*/logs/*driver* > /dev/null 2>&1; do sleep 0.01; done
            while kill -0 $! 2> /dev/null; do {fill}; sleep 0.1; done
            wait $!""",
    }[when]
    command = [*ghmt.argv, "translate", "in.txt", "-o", "run", "--workers", "1"]
    done = mounted(short, "size=8m", f"export TMPDIR={short}; {script}", command)
    assert done.returncode == 1
    assert f"Ray cannot keep its files in {short}: No space left on device" in done.stderr
    assert "memory" not in done.stderr.splitlines()[-1]


@pytest.fixture
def checkout(tmp_path):
    """A checkout whose translator answers 123 to everything, unlike the ghmt that the tests run."""
    ignored = shutil.ignore_patterns("*.so", "__pycache__", "lexicons", "jobs", "lm")
    shutil.copytree(Path(ghmt_dist.__file__).parent, tmp_path / "ghmt_dist", ignore=ignored)
    for folder in (JOBS, LEXICONS, LM):
        (tmp_path / folder.name).symlink_to(folder)
    with (tmp_path / "ghmt_dist/translator.py").open("a") as file:
        file.write("plain = Translator.translate\n")
        file.write("Translator.translate = lambda it, lines, *_: plain(it, ['123'] * len(lines))\n")
    (tmp_path / "in.txt").write_text("7\n")
    return tmp_path


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (["-m", "ghmt_dist"], "123"),
        (["-P", "-m", "ghmt_dist"], "7"),
        (["-c", "import os, ghmt_dist.cli; os.chdir('lm'); ghmt_dist.cli.main()"], "123"),
    ],
    ids=["the checkout", "the installed command, in a checkout", "a program that moves"],
)
def test_workers_run_the_drivers_code(pack, checkout, start, expected):
    options = [checkout / "in.txt", "-o", checkout / "run", "--workers", "1"]
    subprocess.run([sys.executable, *start, "translate", *options], cwd=checkout, check=True)
    assert list(Run(checkout / "run").lines()) == [expected]
