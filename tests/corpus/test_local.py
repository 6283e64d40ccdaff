"""The command on the private Ray that it starts for itself."""

import ipaddress
import os
import pickle
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError
from ghmt_dist.shipped import JOBS


def works(*command):
    return shutil.which(command[0]) and not subprocess.run(command, capture_output=True).returncode


def traced_addresses(command, log):
    """Every address that the command binds or sends to, in a network with nothing but loopback."""
    if not works("unshare", "-rn", "sh", "-c", "ip link set lo up && strace true"):
        pytest.skip("needs unshare, ip and strace")
    alone = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    trace = ["strace", "-f", "--seccomp-bpf", "-o", log, "-e", "trace=bind,connect,sendto,sendmsg"]
    defaults = {k: v for k, v in os.environ.items() if not k.startswith("RAY_")}
    defaults["TMPDIR"] = str(log.parent)  # too long for Ray's sockets
    subprocess.run([*alone, *trace, *command], env=defaults, check=True, timeout=600)
    found = re.findall(r'inet_(?:addr|pton)\((?:AF_INET6, )?"(?:::ffff:)?([^"]+)"', log.read_text())
    return set(map(ipaddress.ip_address, found))


def test_the_sample_job_binds_and_connects_on_loopback_only(ghmt, translator, tmp_path):
    command = [*ghmt.argv, "translate", "--job", JOBS / "sample.toml", "-o", tmp_path / "run"]
    addresses = traced_addresses(command, tmp_path / "trace")
    assert addresses
    assert [address for address in addresses if not address.is_loopback] == []
    run = Run(tmp_path / "run")
    assert run.manifest.rows > 100
    assert list(run.lines()) == [
        result.text for result in translator.translate(run.lines("source"))
    ]


class FakeClient:
    """Stands for an S3 client, which reads this variable when it is made."""

    def __init__(self):
        self.metadata_disabled = os.getenv("AWS_EC2_METADATA_DISABLED")

    def __reduce__(self):
        return FakeClient, ()

    @classmethod
    def from_uri(cls, uri):
        return cls(), "bucket/key"


def test_s3_clients_are_told_to_ask_no_metadata_service(monkeypatch):
    monkeypatch.setattr("ghmt_dist.corpus.storage.FileSystem", FakeClient)
    monkeypatch.delenv("AWS_EC2_METADATA_DISABLED", raising=False)
    location = Location.of("s3://bucket/key")
    on_a_worker = pickle.loads(pickle.dumps(location))
    assert location.fs.metadata_disabled == on_a_worker.fs.metadata_disabled == "true"
    assert "AWS_EC2_METADATA_DISABLED" not in os.environ


def test_a_full_disk_costs_only_the_shards_in_flight(ghmt, mounted, sentences, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(sentences), encoding="utf-8")
    (tmp_path / "disk").mkdir()
    script = '"$@" translate in.txt -o disk/run --shard-rows 4 --workers 1; cp -r disk/run run'
    full = mounted("disk", "size=80k", script, ghmt.argv)
    assert "No space left on device" in full.stderr
    assert "Traceback" not in full.stderr
    kept = Run(tmp_path / "run", partial=True).rows_done
    assert 0 < kept < len(sentences)

    resumed = ghmt("translate", tmp_path / "in.txt", "-o", tmp_path / "run", "--workers", 1)
    assert f"{kept} of 60 rows were done already" in resumed.stderr.decode()
    assert list(Run(tmp_path / "run").lines("source")) == sentences


def test_a_pack_is_not_exported_to_a_read_only_folder(ghmt, mounted, tmp_path):
    (tmp_path / "disk").mkdir()
    done = mounted("disk", "ro", '"$@" pack export disk/es.tar', ghmt.argv)
    assert done.returncode == 1
    assert done.stderr.startswith("ghmt: cannot write disk/es.tar: Read-only file system")


def test_a_full_disk_leaves_the_job_file_that_tuning_would_update(ghmt, mounted, tmp_path):
    (tmp_path / "disk").mkdir()
    (tmp_path / "a.es").write_text("El gato bebe leche.\n")
    (tmp_path / "a.en").write_text("The cat drinks milk.\n")
    script = """echo 'workers = 2' > disk/job.toml
        "$@" tune a.es a.en --rounds 1 -o disk/job.toml; cp -r disk kept"""
    assert "No space left on device" in mounted("disk", "size=4k", script, ghmt.argv).stderr
    assert [file.read_text() for file in (tmp_path / "kept").iterdir()] == ["workers = 2\n"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--set beem=2", "did you mean 'beam'"),
        ("--set weights.word=1", "did you mean 'words'"),
        ("--parser spacey", "did you mean 'spacy'"),
        ("--parser spacy:nowhere", "nowhere is not an installed pipeline or a folder"),
        ("--parser spacy:{empty}", "cannot load the spaCy pipeline"),
        ("--pack nowhere", "not a pack's folder"),
        ("--from sp", "no default pack"),
        ("--glossary nowhere", "cannot read nowhere"),
        ("nowhere.txt", "no such file"),
        ("--encoding utf-9", "utf-9"),
        ("--address localhost", "not HOST:PORT"),
        ("--address {silent}", "cannot join a Ray cluster"),
        ("--gpus 1", "which the parser 'default' does not use"),
        ("--gpus -1 --parser stanza", "--gpus is -1"),
        ("--gpus 1 --parser stanza", "Ray finds none"),
    ],
)
def test_a_mistake_deletes_nothing_even_with_overwrite(
    ghmt, tmp_path, monkeypatch, options, message
):
    def content():
        return {path: path.read_bytes() for path in run.rglob("*") if path.is_file()}

    released = Path(__file__).parents[1] / "released" / "0.1.0"
    run = shutil.copytree(released / "text-run", tmp_path / "run")
    before = content()
    (tmp_path / "empty").mkdir()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        options = options.format(empty=tmp_path / "empty", silent=address).split()
        done = ghmt("translate", released / "small.es", *options, "-o", run, "--overwrite")
    assert done.returncode == 1
    assert message in done.stderr.decode()
    assert content() == before


def test_a_damaged_pack_stops_the_filter_and_the_job(ghmt, pack, tmp_path):
    copy = shutil.copytree(pack.root, tmp_path / "pack")
    (tmp_path / "in.txt").write_text("Hola.\n")
    assert ghmt("translate", "--pack", copy).returncode == 0
    with max((copy / "lm").iterdir(), key=lambda path: path.stat().st_size).open("r+b") as file:
        file.seek(-100_000, os.SEEK_END)
        file.write(b"damage")
    for job in ([], [tmp_path / "in.txt", "-o", tmp_path / "run"]):
        done = ghmt("translate", *job, "--pack", copy, input=b"Hola.\n")
        assert (done.returncode, done.stdout) == (1, b"")
        assert b"the pack is damaged" in done.stderr
    shutil.rmtree(copy)


def test_bad_input_stops_the_job_before_it_makes_a_folder(ghmt, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"uno\na\xf1o\n")
    done = ghmt("translate", tmp_path / "in.txt", "-o", tmp_path / "run")
    assert done.returncode == 1
    assert b"in.txt:2" in done.stderr
    assert not (tmp_path / "run").exists()


def test_an_address_where_nothing_listens_is_refused(ghmt, tmp_path):
    (tmp_path / "in.txt").write_text("uno\n")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        done = ghmt("translate", tmp_path / "in.txt", "-o", tmp_path / "run", "--address", address)
    assert done.returncode == 1
    assert f"cannot join a Ray cluster at {address}" in done.stderr.decode()


@pytest.mark.parametrize(
    ("content", "message"),
    [("[setings]", "did you mean 'settings'"), ('workers = "2"', "must be a whole number")],
)
def test_a_job_file_is_checked(tmp_path, content, message):
    (tmp_path / "job.toml").write_text(content)
    with pytest.raises(GhmtError, match=message):
        JobFile.read(tmp_path / "job.toml")
