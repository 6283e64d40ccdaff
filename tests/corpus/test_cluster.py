"""Killing workers, nodes and drivers on a real Ray cluster of several nodes on this machine."""

import os
import signal
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from ray.cluster_utils import Cluster

from ghmt_dist.corpus.cluster import loopback_only
from ghmt_dist.corpus.run import Run


class Nodes:
    """A head with no CPUs, and nodes of one CPU that each have a cache of their own."""

    def __init__(self, folder):
        self.folder = folder
        quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
        head = {"num_cpus": 0, "include_dashboard": False, "_system_config": quick}
        self.cluster = Cluster(initialize_head=True, head_node_args=head, shutdown_at_exit=False)
        self.caches = {}

    def add(self):
        cache = self.folder / f"cache-{len(self.caches)}"
        path = os.pathsep.join([str(Path(__file__).parent / "faults"), os.getenv("PYTHONPATH", "")])
        variables = {"GHMT_CACHE": cache, "GHMT_TEST_FAULTS": self.folder, "PYTHONPATH": path}
        node = self.cluster.add_node(num_cpus=1, env_vars={k: str(v) for k, v in variables.items()})
        self.caches[node.node_id] = cache

    @contextmanager
    def gate(self):
        """Hold the workers that meet ESPERA. Gives a function that waits for the next one."""
        waiting = self.folder / "waiting"
        waiting.unlink(missing_ok=True)
        (self.folder / "gate").touch()

        def held():
            until(waiting.exists)
            waiting.unlink()

        try:
            yield held
        finally:
            (self.folder / "gate").unlink()


def until(condition):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@pytest.fixture(scope="module")
def nodes(pack):
    # Not under pytest's folder, which is too deep for the names of Ray's sockets.
    with tempfile.TemporaryDirectory() as folder, loopback_only():
        os.environ["RAY_TMPDIR"] = folder
        nodes = Nodes(Path(folder))
        try:
            nodes.add()
            nodes.add()
            yield nodes
        finally:
            nodes.cluster.shutdown()


@pytest.fixture(scope="module")
def text(tmp_path_factory, sentences):
    path = tmp_path_factory.mktemp("input") / "in.txt"
    path.write_text("\n".join([*sentences[:30], "ESPERA", *sentences[30:]]), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def start(ghmt, nodes, text):
    def driver(output, *options, input=text):
        address = nodes.cluster.address
        return ghmt.start("translate", input, "-o", output, "--address", address, *options)

    return driver


@pytest.fixture(scope="module")
def undisturbed(start, rows_of, text):
    finish(start(text.parent / "run", "--workers", 1))
    return rows_of(text.parent / "run")


def finish(driver, status=0):
    _, errors = driver.communicate(timeout=600)
    assert driver.returncode == status, errors.decode()
    return errors.decode()


def test_a_worker_killed_mid_write(nodes, start, undisturbed, rows_of, tmp_path):
    (nodes.folder / "torn").touch()
    finish(start(tmp_path, "--shard-rows", 7, "--workers", 2))
    assert not (nodes.folder / "torn").exists()
    assert rows_of(tmp_path) == undisturbed
    assert list((tmp_path / ".drafts").iterdir()) == []


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 143), (signal.SIGINT, 130)]
)
def test_a_killed_driver(nodes, start, undisturbed, rows_of, tmp_path, number, status):
    with nodes.gate() as held:
        driver = start(tmp_path, "--shard-rows", 10, "--workers", 1)
        held()
        driver.send_signal(number)
        said = finish(driver, status)
    assert "Traceback" not in said
    assert ("resume" in said) == (number != signal.SIGKILL)
    kept = {file: file.read_bytes() for file in tmp_path.glob("translations/*")}
    assert len(kept) == 3
    finish(start(tmp_path))
    assert rows_of(tmp_path) == undisturbed
    assert {file: file.read_bytes() for file in kept} == kept


def test_lines_that_kill_their_worker_are_marked(start, undisturbed, rows_of, text, tmp_path):
    lines = text.read_text(encoding="utf-8").split("\n")
    lines[3], lines[44] = "VENENO", "ERRATA"
    (tmp_path / "in.txt").write_text("\n".join(lines), encoding="utf-8")
    finish(start(tmp_path / "run", "--shard-rows", 20, input=tmp_path / "in.txt"))
    changed = [
        (row["row"], row["source"], row["status"], row["reason"])
        for row, other in zip(rows_of(tmp_path / "run"), undisturbed, strict=True)
        if row | {"file": other["file"]} != other
    ]
    assert changed == [
        (3, "VENENO", "rejected", "the line kills the worker that translates it"),
        (44, "ERRATA", "rejected", "ValueError: a bug"),
    ]


def test_a_node_replaces_a_received_pack_that_is_damaged(
    nodes, start, undisturbed, rows_of, tmp_path, pack
):
    name = next(name for name in pack.manifest["files"] if name.startswith("lm/"))
    copies = [cache / "received" / pack.fingerprint / name for cache in nodes.caches.values()]
    for copy in filter(Path.exists, copies):
        copy.write_bytes(bytes(copy.stat().st_size))
    finish(start(tmp_path, "--workers", 1))
    assert rows_of(tmp_path) == undisturbed
    used = nodes.caches[Run(tmp_path).timings()[0].node] / "received" / pack.fingerprint
    assert (used / name).read_bytes() == (pack.root / name).read_bytes()


def test_nodes_that_die_and_a_node_that_joins(nodes, start, undisturbed, rows_of, tmp_path, pack):
    with nodes.gate() as held:
        driver = start(tmp_path, "--shard-rows", 3)
        held()
        until(lambda: Run(tmp_path, partial=True).rows_done == len(undisturbed) - 3)
        received = [list(cache.glob("received/[!.]*")) for cache in nodes.caches.values()]
        for node in list(nodes.cluster.worker_nodes):
            nodes.cluster.remove_node(node, allow_graceful=False)
        nodes.add()
        held()
    finish(driver)
    assert rows_of(tmp_path) == undisturbed
    assert Run(tmp_path).timings()[10].node == list(nodes.caches)[-1]
    assert [[path.name for path in paths] for paths in received] == [[pack.fingerprint]] * 2


def test_the_death_of_the_drivers_own_node_stops_the_job(nodes, start, tmp_path):
    """This is last, since it ends the cluster."""
    with nodes.gate() as held:
        driver = start(tmp_path, "--shard-rows", 10, "--workers", 1)
        held()
        nodes.cluster.head_node.kill_raylet()
        said = finish(driver, 1)
    assert "(raylet) on this machine has died. Ray's logs are in" in said
