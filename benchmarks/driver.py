"""The driver's ceiling, with workers that translate nothing, and the wait for the first shard.

    python benchmarks/driver.py spanish/*.txt
    python benchmarks/driver.py spanish/*.txt --only jsonl --only s3 --lines 1000000

The files' lines are repeated as needed. `s3` needs moto, which it starts on loopback.
"""

import argparse
import gzip
import json
import logging
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow.fs import S3FileSystem, copy_files

from ghmt_dist.corpus.input_file import text_lines
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.job import survey_on
from ghmt_dist.corpus.pool import Pool
from ghmt_dist.pack import open_pack

CASES = ("first", "text", "s3", "jsonl", "parquet", "txt.gz")
#: The lines of each file, but for `text` and `first`, which have all theirs in one.
FILE_LINES = 100_000
DELAY_SECONDS = 0.025


def ceiling(pool: Pool, inputs: str) -> str:
    """Workers check the input as they do in a job, and then take each shard and drop it."""
    wall, cpu = time.perf_counter(), time.process_time()
    with Corpus(inputs, spread=partial(survey_on, pool)) as corpus:
        checked = time.perf_counter() - wall
        tickets = map(corpus.ticket, range(len(corpus)))
        rows = sum(len(ticket.rows) for ticket, _ in pool.map(lambda *_: None, tickets))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return f"{rows:,} | {rows / checked:,.0f} | {rows / wall:,.0f} | {rows / cpu:,.0f}"


def first_shard(text: Path, run: Path, workers: int) -> str:
    """Of the real command, with the CPU time that all its processes have had by then."""
    command = [sys.executable, "-m", "ghmt_dist", "translate", str(text), "-o", str(run)]
    began = time.perf_counter()
    with subprocess.Popen([*command, f"--workers={workers}"], stderr=subprocess.PIPE) as job:
        while not any(run.glob("translations/*.parquet")):
            if job.poll():
                sys.exit(job.communicate()[1].decode())
            time.sleep(0.05)
        seconds = time.perf_counter() - began
        driver = psutil.Process(job.pid)
        cpu = sum(sum(x.cpu_times()[:2]) for x in [driver, *driver.children(recursive=True)])
        job.terminate()
    return f"{seconds:.1f} s, {cpu:.1f} CPU-seconds"


def write(lines: list[str], count: int, kind: str, folder: Path) -> Path:
    folder.mkdir()
    stream = islice(cycle(lines), count)
    for start in range(0, count, FILE_LINES):
        part = list(islice(stream, FILE_LINES))
        path = folder / ("all.txt" if kind == "text" else f"{start:012}.{kind}")
        if kind == "parquet":
            ids = pa.array(range(start, start + len(part)))
            pq.write_table(pa.table({"id": ids, "text": part}), path, row_group_size=10_000)
            continue
        if kind == "jsonl":
            part = [json.dumps({"id": i, "text": line}) for i, line in enumerate(part, start)]
        data = "\n".join([*part, ""]).encode()
        with path.open("ab") as file:
            file.write(gzip.compress(data, 1) if kind == "txt.gz" else data)
    return folder


def serve(ports: Any) -> None:
    from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
    from werkzeug.serving import make_server

    app = DomainDispatcherApplication(create_backend_app)

    def delayed(environ: Any, start_response: Any) -> Any:
        time.sleep(DELAY_SECONDS)
        return app(environ, start_response)

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, delayed, threaded=True)
    ports.put(server.server_port)
    server.serve_forever()


@contextmanager
def on_s3(folder: Path) -> Iterator[str]:
    """The URL of a copy of the folder. The mock has a process, so its time is not the driver's."""
    context = multiprocessing.get_context("spawn")
    ports = context.Queue()
    server = context.Process(target=serve, args=[ports])
    server.start()
    try:
        options: Any = {"scheme": "http", "region": "us-east-1"}
        options["endpoint_override"] = f"127.0.0.1:{ports.get(timeout=60)}"
        fs = S3FileSystem(access_key="a", secret_key="b", allow_bucket_creation=True, **options)
        fs.create_dir("bucket")
        copy_files(str(folder), "bucket/in", destination_filesystem=fs)
        yield "s3://a:b@bucket/in?" + "&".join(f"{key}={value}" for key, value in options.items())
    finally:
        server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", help="Spanish text, a sentence a line")
    parser.add_argument("--lines", type=int, default=10_000_000, help="(default: 10000000)")
    parser.add_argument("--workers", type=int, default=2, help="(default: 2)")
    parser.add_argument("--only", action="append", choices=CASES, help="may be repeated")
    options = parser.parse_args()
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    lines = [line for file in options.files for line in text_lines(file)]
    cases = options.only or CASES
    with tempfile.TemporaryDirectory(prefix="ghmt-") as scratch:
        folder = Path(scratch, "in")
        if "first" in cases:
            open_pack("es")
            text = write(lines, options.lines, "text", folder)
            seconds = first_shard(text, Path(scratch, "run"), options.workers)
            print(f"The first shard of {options.lines:,} lines: {seconds}\n", flush=True)
            shutil.rmtree(folder)
        print("| Input | Lines | Checked a second | Checked and handed out a second", end="")
        print(" | For a CPU-second of the driver |\n| --- | ---: | ---: | ---: | ---: |")
        with Pool("auto", workers=options.workers) as pool:
            for case in (case for case in cases if case != "first"):
                write(lines, options.lines, "txt" if case == "s3" else case, folder)
                list(pool.map(lambda *_: time.sleep(3), range(options.workers)))  # All are up.
                with on_s3(folder) if case == "s3" else nullcontext(str(folder)) as inputs:
                    print(f"| {case} | {ceiling(pool, inputs)} |", flush=True)
                shutil.rmtree(folder)


if __name__ == "__main__":
    main()
