"""Starting a private Ray on this machine, or joining a cluster."""

import logging
import os
import secrets
import signal
import site
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import ray
from ray._private import ray_constants
from ray._private.node import Node
from ray._private.utils import get_num_cpus
from ray.exceptions import RayTaskError
from ray.job_config import JobConfig

import ghmt_dist
from ghmt_dist.corpus.health import knock
from ghmt_dist.corpus.session_folder import check_room, session_folder
from ghmt_dist.errors import GhmtError

_LOCAL_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, this is what keeps Ray on the loopback interface on Linux too.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_enable_worker_prestart": "0",
    "RAY_worker_niceness": "0",
}


@contextmanager
def ray_session(address: str | None = None, cpus: int | None = None) -> Iterator[None]:
    """Ray for the length of the block: the cluster at `address`, or else a local one.

    If the program is connected to Ray already, that connection is used and left open.
    """
    if ray.is_initialized():
        yield
        return
    on_sigterm = signal.getsignal(signal.SIGTERM)
    options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    with ExitStack() as stack:
        folder = None
        if address in (None, "local"):
            folder = stack.enter_context(session_folder())
            stack.enter_context(loopback_only())
            # When a raylet dies, Ray would print its log on standard output.
            stack.enter_context(patch("ray._private.worker._worker_logs_enabled", False))
            options["_temp_dir"] = str(folder)
            options |= {"num_cpus": cpus or _cpus(), "include_dashboard": False}
        else:
            _knock(str(address))
        stack.callback(ray.shutdown, wait_for_processes=True)
        try:
            ray.init(address or "local", job_config=_DriversCode(), **options)
        except Exception as error:  # Ray raises plain ones too.
            if folder:
                check_room(folder.parent)
            action = f"join the Ray cluster at {address}" if address else "start Ray"
            raise GhmtError(f"cannot {action}: {error}") from error
        if callable(on_sigterm) and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, on_sigterm)
        yield


@contextmanager
def loopback_only() -> Iterator[None]:
    """Ray nodes that are started in this block listen and connect on this machine only.

    Ray's API server asks cloud metadata addresses who hosts it, even with the dashboard and
    usage statistics off. Ray has no switch for it, and a private cluster needs neither it nor
    the two monitors, so they are not started. That also halves Ray's start-up time.
    """
    if (
        "RAY_AUTH_TOKEN_PATH" not in os.environ
        and not Path.home().joinpath(".ray/auth_token").exists()
    ):
        # Never unset: Ray keeps the first token that it reads for the life of the process.
        os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))
    unwanted = ("start_api_server", "start_monitor", "start_log_monitor")
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, _LOCAL_ENVIRONMENT))
        for name in unwanted:
            stack.enter_context(patch.object(Node, name))
        # Ray reads these from the environment when it is imported, which may be long past.
        for name in ("ENABLE_RAY_CLUSTER", "RAY_ENABLE_UV_RUN_RUNTIME_ENV"):
            stack.enter_context(patch.object(ray_constants, name, False))
        yield


def result_of(reference: Any) -> Any:
    """A task's result. An error that is meant for the user is raised as it was."""
    try:
        return ray.get(reference)
    except RayTaskError as error:
        if isinstance(error.cause, GhmtError):
            raise error.cause from None
        raise


class _DriversCode(JobConfig):
    """Makes workers import the ghmt that the driver did, from a checkout or installed.

    Ray puts the driver's working folder first on their path, whether or not it is on the driver's.
    """

    def _serialize(self) -> str:
        wanted = set(self._py_driver_sys_path)
        home = str(Path(ghmt_dist.__file__).parents[1])
        path = [str(Path(folder).absolute()) for folder in sys.path]
        # Each of these goes to the front in turn.
        self._py_driver_sys_path = [folder for folder in reversed(path) if folder in wanted]
        if home not in site.getsitepackages():
            self._py_driver_sys_path.append(home)
        return super()._serialize()


def _cpus() -> int:
    """Ray's count heeds a container's quota, but not a scheduler's or `taskset`'s affinity."""
    cpus = max(1, int(get_num_cpus(override_docker_cpu_warning=True)))
    return min(cpus, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cpus


def _knock(address: str) -> None:
    """Ray itself tries a dead address for minutes."""
    if address == "auto":
        return
    advice = "run this on one of the cluster's nodes, with --address auto or the head's HOST:PORT"
    try:
        url = urlsplit(f"//{address}")
        if "://" in address or url.port is None:
            raise ValueError("it is not HOST:PORT")
        knock(url.hostname, url.port)
    except (OSError, ValueError) as error:
        raise GhmtError(f"cannot join a Ray cluster at {address}: {error}; {advice}") from error
