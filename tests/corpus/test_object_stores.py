"""Object stores: S3 against a mock on loopback, and a stand-in for Arrow's GCS client."""

import gzip
import hashlib
import io
import logging
import random
import threading

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from moto.server import DomainDispatcherApplication, create_backend_app
from pyarrow.fs import FileInfo, FileSystemHandler, FileType, PyFileSystem, S3FileSystem
from werkzeug.serving import make_server

from ghmt_dist.corpus.folder import RunFolder, claim
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.manifest import Manifest
from ghmt_dist.corpus.shard import from_bytes
from ghmt_dist.corpus.storage import Location


class MockS3:
    """Notes the size of each download, and counts the listings."""

    def __init__(self):
        self.downloads, self.listings = [], 0
        self.app = DomainDispatcherApplication(create_backend_app)
        self.server = make_server("127.0.0.1", 0, self, threaded=True)
        endpoint = f"127.0.0.1:{self.server.server_port}"
        self.options = {"scheme": "http", "endpoint_override": endpoint, "region": "us-east-1"}
        self.fs = S3FileSystem(
            access_key="dummy", secret_key="hush", allow_bucket_creation=True, **self.options
        )

    def __call__(self, environ, start_response):
        body = b"".join(self.app(environ, start_response))
        if "list-type" in environ["QUERY_STRING"]:
            self.listings += "max-keys=1&" not in environ["QUERY_STRING"] + "&"
        elif environ["REQUEST_METHOD"] == "GET":
            self.downloads.append(len(body))
        return [body]

    def put(self, key, data):
        with self.fs.open_output_stream(f"counted/{key}", compression=None) as stream:
            stream.write(data)
        self.downloads, self.listings = [], 0

    def url(self, key):
        query = "&".join(f"{name}={value}" for name, value in self.options.items())
        return f"s3://dummy:hush@counted/{key}?{query}"


@pytest.fixture(scope="module")
def s3():
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        mock = MockS3()
        threading.Thread(target=mock.server.serve_forever, daemon=True).start()
        mock.fs.create_dir("counted")
        yield mock
    mock.server.shutdown()


def column(inputs, name="source", **options):
    with Corpus(inputs, **options) as corpus:
        return [value for shard in corpus for value in from_bytes(shard.data)[name].to_pylist()]


@pytest.mark.parametrize("name", ["big.txt", "big.txt.gz", "big.parquet", "big.arrow"])
def test_an_object_is_checked_with_one_download_in_few_requests(s3, name):
    rng = random.Random(1)
    lines = [rng.randbytes(2000).hex() for _ in range(4000)]
    table, sink = pa.table({"text": lines}), io.BytesIO()
    if name.endswith("parquet"):
        pq.write_table(table, sink, row_group_size=500)
    elif name.endswith("arrow"):
        with pa.ipc.new_file(sink, table.schema) as writer:
            writer.write_table(table)
    else:
        sink.write("\n".join(lines).encode())
    stored = gzip.compress(sink.getvalue(), 1) if name.endswith("gz") else sink.getvalue()
    s3.put(name, stored)
    with Corpus(s3.url(name)) as corpus:
        assert corpus.sources[0].sha256 == hashlib.sha256(sink.getvalue()).hexdigest()
        assert (sum(s3.downloads), len(s3.downloads)) == (len(stored), 2)
        s3.downloads.clear()
        assert [line for shard in corpus for line in shard.lines()] == lines
        if name == "big.txt":
            assert len(s3.downloads) == len(corpus)
        elif name != "big.parquet":
            assert not s3.downloads


@pytest.mark.parametrize("pattern", ["tree", "tree/**/*", "tree/*/*/?.txt", "tree/[0-9]"])
def test_a_prefix_is_listed_once(s3, pattern):
    keys = [f"tree/{a}/{b}/a.txt" for a in "12" for b in "xy"]
    for key in [*keys, "tree/1/_SUCCESS", "tree/.cache/x/a.txt", "trees/a.txt"]:
        s3.put(key, key.encode())
    assert column(s3.url(pattern)) == keys
    assert s3.listings == 1


NAMES = ["año 2024", "datos [1]", "n#1", "a+b&c", "100%", "¿qué?", "{x}|^", "lang=es"]


@pytest.mark.parametrize("name", NAMES)
def test_a_key_is_taken_as_it_is_written(s3, name):
    key = f"names/{name}/{name}.txt"
    s3.put(key, b"uno")
    for inputs in (key, f"names/{name}/", f"names/{name}/*.txt"):
        assert column(s3.url(inputs), "file") == [f"s3://counted/{key}"]


def test_percent_escapes_still_serve(s3):
    s3.put("escaped/año 1%20.txt", b"uno")
    for key in ("a%C3%B1o%201%2520.txt", "a%C3%B1o *"):
        assert column(s3.url(f"escaped/{key}")) == ["uno"]


@pytest.mark.parametrize("name", NAMES)
def test_a_run_folder_of_any_name_is_written_and_is_no_input(s3, name):
    s3.put(f"runs/{name}/a.txt", b"uno")
    folder = RunFolder(Location.of(s3.url(f"runs/{name}/{name}")))
    manifest = Manifest("es", {}, [], "utf-8", "0", "0", 1, 1, 1)
    with claim(folder, manifest, False) as held:
        held.write_shard(range(1), b"rows")
        assert list(held.done()) == [range(1)]
    assert s3.fs.get_file_info(f"counted/runs/{name}/{name}/manifest.json").is_file
    s3.put(f"runs/{name}/{name}/export.txt", b"one")
    assert column(s3.url(f"runs/{name}"), output=folder.root) == ["uno"]


class LikeGcs(FileSystemHandler):
    """Lists as Arrow's gcsfs.cc does: it asks for objects, and never for their common prefixes."""

    def __init__(self, keys):
        self.keys, self.listings = keys, 0

    def get_file_info(self, paths):
        return list(map(self.info, paths))

    def info(self, path):
        if path in self.keys and not path.endswith("/"):
            return FileInfo(path, FileType.File, size=len(path))
        is_folder = any(key.startswith(path.rstrip("/") + "/") for key in self.keys)
        return FileInfo(path.rstrip("/"), FileType.Directory if is_folder else FileType.NotFound)

    def get_file_info_selector(self, selector):
        self.listings += 1
        prefix = selector.base_dir + "/"
        below = [key for key in self.keys if key.startswith(prefix) and key != prefix]
        return [
            self.info(key)
            for key in below
            if selector.recursive or "/" not in key.removeprefix(prefix).rstrip("/")
        ]

    def open_input_stream(self, path):
        return pa.BufferReader(path.encode())

    def get_type_name(self):
        return "like-gcs"

    def normalize_path(self, path):
        return path

    # Reading needs none of these.
    create_dir = delete_dir = delete_dir_contents = delete_root_dir_contents = None
    delete_file = move = copy_file = None
    open_input_file = open_output_stream = open_append_stream = None


@pytest.mark.parametrize("pattern", ["b/in", "b/in/*", "b/in/**/*.txt"])
def test_gcs_subfolders_need_no_marker(pattern):
    files = ["b/in/a.txt", "b/in/bare/deep/b.txt", "b/in/marked/c.txt"]
    store = LikeGcs([*files, "b/in/marked/", "b/in/empty/"])
    fs = PyFileSystem(store)
    assert "bare" not in Location(fs, "b/in", "b/in").sizes()
    store.listings = 0
    assert column(Location(fs, pattern, pattern)) == files
    assert store.listings == 1
