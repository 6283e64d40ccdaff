"""Noticing that Ray itself has failed under a job.

Ray tells a driver of neither loss. Without its node's raylet it waits for ever, and without the
GCS, the head's control server, Ray ends the process after a minute.
"""

import socket
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ray._private.worker

from ghmt_dist.corpus.session_folder import check_room
from ghmt_dist.errors import GhmtError

_SECONDS_BETWEEN_CHECKS = 2
_CONNECT_SECONDS = 10
#: How long a cluster's head may take to come back. It is within Ray's own minute.
_RESTART_SECONDS = 20


class Health:
    """Of the Ray that this process is connected to."""

    def __init__(self) -> None:
        #: None for a program that reaches its cluster through Ray Client.
        self._node: Any = ray._private.worker._global_node
        self._checked = time.monotonic()

    @property
    def is_private(self) -> bool:
        """Whether this process started Ray, so that no other node will join."""
        return bool(self._node and self._node.is_head())

    def check_now_and_then(self) -> None:
        if self._node and time.monotonic() - self._checked >= _SECONDS_BETWEEN_CHECKS:
            self._check_servers()
            self._checked = time.monotonic()

    def check(self) -> None:
        """Call this when a worker fails, before its line or the memory is blamed."""
        if self._node:
            self._check_room()
            self._check_servers()

    def _check_room(self) -> None:
        if self.is_private:
            check_room(Path(self._node.get_temp_dir_path()).parent)

    def _check_servers(self) -> None:
        node = self._node
        head = urlsplit(f"//{node.gcs_address}")
        if not _answers(head.hostname, head.port, 0 if self.is_private else _RESTART_SECONDS):
            lost = "Ray's control server (GCS)"
        elif not _answers(node.node_ip_address, node.node_manager_port, 0):
            lost = "Ray's scheduler (raylet) on this machine"
        else:
            return
        self._check_room()
        if self.is_private:
            advice = "If the system killed it for lack of memory, give fewer --workers"
        else:
            advice = f"Ray's logs are in {node.get_logs_dir_path()}. Start Ray again there"
        raise GhmtError(
            f"{lost} has died. {advice}. Finished shards are kept: run the same command again to"
            " resume"
        )


def knock(host: str | None, port: int | None) -> None:
    socket.create_connection((host, port or 0), _CONNECT_SECONDS).close()


def _answers(host: str | None, port: int | None, patience: float) -> bool:
    deadline = time.monotonic() + patience
    while True:
        try:
            knock(host, port)
            return True
        except OSError:
            if time.monotonic() >= deadline:
                return False
            time.sleep(1)
