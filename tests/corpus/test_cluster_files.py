"""The launch files in cluster/, as far as they can be checked without their clusters."""

import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml
from ray._private.utils import validate_socket_filepath

CLUSTER = Path(__file__).parents[2] / "cluster"


def test_the_launcher_file_fits_rays_schema():
    schema = json.loads((files("ray") / "autoscaler" / "ray-schema.json").read_text())
    jsonschema.validate(yaml.safe_load((CLUSTER / "aws.yaml").read_text()), schema)


def test_the_rayjob_and_its_image_name_the_ray_that_we_run_on():
    job = yaml.safe_load((CLUSTER / "rayjob.yaml").read_text())
    named = job["spec"]["rayClusterSpec"]["rayVersion"]
    assert f"ray[default]=={named}" in (CLUSTER / "Dockerfile").read_text()
    assert named.split(".")[:2] == version("ray").split(".")[:2]


@pytest.mark.parametrize(
    ("linter", "name"), [("shellcheck", "slurm.sh"), ("hadolint", "Dockerfile")]
)
def test_linters_find_nothing(linter, name):
    if not shutil.which(linter):
        pytest.skip(f"needs {linter}")
    done = subprocess.run([linter, CLUSTER / name], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_image_names_its_users_home():
    image = (CLUSTER / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    [user] = re.findall(r"useradd --create-home .* (\w+) \\", image)
    assert re.findall(r"^ENV .*\bHOME=(\S+)", image, re.MULTILINE) == [f"/home/{user}"]


def test_the_launchers_head_may_pass_a_role_and_every_node_stops_ray_first():
    launcher = yaml.safe_load((CLUSTER / "aws.yaml").read_text())
    # Without a profile of its own, the head gets Ray's default one, which cannot pass a role.
    for node in launcher["available_node_types"].values():
        assert node["node_config"]["IamInstanceProfile"]
    policy = json.loads((CLUSTER / "aws-head-policy.json").read_text())
    allowed = {action for statement in policy["Statement"] for action in statement["Action"]}
    assert {"iam:PassRole", "ec2:RunInstances"} <= allowed
    for role in ("head", "worker"):
        assert launcher[f"{role}_start_ray_commands"][0] == "ray stop"


#: A node with the networks lo and ib0. As Slurm's does, this srun kills its task if it is stopped.
STAND_INS = {
    "ip": "echo '1: lo inet 127.0.0.2/8'; echo '2: ib0 inet 127.0.0.1/8'",
    "srun": """while [[ $1 == --* ]]; do shift; done
        set -m; "$@" & trap 'kill -KILL -- -$!' TERM; wait""",
    "ray": 'echo "$RAY_TMPDIR" > ray-folder; echo "$@" > ray-arguments; sleep 60',
    "ghmt": 'until [[ -s ray-arguments ]]; do sleep 0.05; done; echo "$@"; exit 3',
}


@pytest.fixture
def slurm(tmp_path):
    """Runs slurm.sh with stand-ins for the programs that it calls, and for the head's port."""
    for name, script in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/bash\n{script}\n")
        (tmp_path / name).chmod(0o755)
    with socket.socket() as head:
        for job in range(10_000):
            with suppress(OSError):
                head.bind(("127.0.0.1", 20_000 + job))
                break
        head.listen()

        def run(**variables):
            variables |= {"SLURM_JOB_ID": str(job), "SLURM_CPUS_PER_TASK": "1"}
            variables["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
            command = ["bash", CLUSTER / "slurm.sh", "in.txt"]
            return subprocess.run(
                command, env=variables, cwd=tmp_path, capture_output=True, text=True, timeout=120
            )

        yield run


def test_slurm_names_the_networks_of_a_node_without_eth0(slurm):
    done = slurm()
    assert done.returncode == 1
    assert done.stderr.endswith("on eth0; set GHMT_INTERFACE to one of: ib0 lo\n")


def test_slurm_keeps_rays_sockets_out_of_a_long_tmpdir_and_cleans_up(slurm, tmp_path):
    long = tmp_path / ("x" * 80)
    long.mkdir()
    done = slurm(GHMT_INTERFACE="ib0", TMPDIR=str(long), RAY_TMPDIR=str(long))
    assert done.returncode == 3
    assert done.stdout.startswith("translate in.txt --address 127.0.0.1:")
    assert "--node-ip-address=127.0.0.1" in (tmp_path / "ray-arguments").read_text().split()
    folder = Path((tmp_path / "ray-folder").read_text().strip())
    session = "ray/session_2000-01-01_00-00-00_000000_4194304"
    validate_socket_filepath(f"{folder}/{session}/sockets/plasma_store")
    assert not folder.exists()
    assert list(long.iterdir()) == []
