"""The job on a local Ray. One pool serves most tests, since starting a worker takes seconds."""

import hashlib
import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
import ray
from moto.server import ThreadedMotoServer
from pyarrow.fs import S3FileSystem

from ghmt_dist.corpus.cluster import ray_session
from ghmt_dist.corpus.folder import RunFolder, claim
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.job import parse_corpus, run_job, translate_corpus
from ghmt_dist.corpus.pool import Pool
from ghmt_dist.corpus.run import Run
from ghmt_dist.corpus.step import TranslateBatch
from ghmt_dist.corpus.storage import Location
from ghmt_dist.errors import GhmtError
from ghmt_dist.settings import Settings


@pytest.fixture(scope="module")
def pool(pack):
    with ray_session(cpus=3), Pool(workers=1) as shared:
        yield shared


@pytest.fixture
def job(pool):
    def run(inputs, output, settings=None, shard_rows=25, on_bad_row="stop", **options):
        with Corpus(inputs, shard_rows=shard_rows, on_bad_row=on_bad_row) as corpus:
            return run_job(pool, corpus, output, settings, **options)

    return run


@pytest.fixture
def text(tmp_path, sentences):
    path = tmp_path / "in.txt"
    path.write_text("\n".join(sentences), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def s3():
    """Makes the URL of a key in a bucket on a local server."""
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    endpoint = f"127.0.0.1:{server.get_host_and_port()[1]}"
    options = {"scheme": "http", "endpoint_override": endpoint, "region": "us-east-1"}
    query = "&".join(f"{key}={value}" for key, value in options.items())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        admin = S3FileSystem(
            access_key="dummy", secret_key="hush", allow_bucket_creation=True, **options
        )
        admin.create_dir("bucket")
        yield lambda key: f"s3://dummy:hush@bucket/{key}?{query}"
    server.stop()


@pytest.fixture(params=["disk", "s3"])
def output(request, tmp_path):
    if request.param == "disk":
        return tmp_path / "run"
    return request.getfixturevalue("s3")(f"{tmp_path.name}/run")


def exported(run, format="text"):
    out = io.StringIO()
    run.export(out, format)
    return out.getvalue()


def test_rows_are_the_translators_for_any_shard_size(
    job, text, output, sentences, translator, rows_of
):
    expected = [
        {"row": row, "source": line, "translation": result.text, "status": result.status}
        | {"reason": result.reason or None, "confidence": result.confidence, "file": str(text)}
        | {"source_language": "es" if line else None}
        for row, (line, result) in enumerate(
            zip(sentences, translator.translate(sentences), strict=True)
        )
    ]
    for shard_rows in (7, 1000):
        run = job(text, output, shard_rows=shard_rows, overwrite=True)
        assert rows_of(output) == expected
    assert list(run.lines()) == exported(run).splitlines() == [r["translation"] for r in expected]
    assert run.totals().statuses["blank"] == sentences.count("")
    assert run.totals().words == len(" ".join(sentences).split())


def test_pandas_reads_a_run_with_its_stats_and_passed_columns(job, tmp_path):
    (tmp_path / "in.csv").write_bytes(
        b'id,text,status\n007,"El gato\nbebe.",x\n008,,y\n009,\xff,z\n'
    )
    settings = Settings(nbest=2, alignments=True)
    run = job(tmp_path / "in.csv", tmp_path / "run", settings, shard_rows=2, on_bad_row="mark")
    frame = pd.read_parquet(tmp_path / "run" / "translations")
    assert list(frame["id"]) == ["007", "008", "009"]
    assert list(frame["input_status"]) == ["x", "y", "z"]
    assert list(frame["status"]) == ["ok", "blank", "rejected"]
    assert frame["stats"][0]["words"] == 3
    assert frame["stats"][0]["ms"]["rank"] > 0

    first = json.loads(exported(run, "jsonl").splitlines()[0])
    assert (first["id"], first["source"]) == ("007", "El gato\nbebe.")
    assert [1, 1] in first["alignment"]
    assert first["nbest"][0]["text"] == first["translation"]
    assert first["nbest"][0]["features"]["lm"] < 0
    assert len(exported(run).splitlines()) == 3
    table = pd.read_csv(io.StringIO(exported(run, "tsv")), sep="\t", dtype=str)
    assert list(table["id"]) == ["007", "008", "009"]
    assert "1-1" in table["alignment"][0].split()
    assert {line[0] for line in exported(run, "nbest").splitlines()} == {"0", "1", "2"}


def test_an_empty_input_makes_a_finished_run(job, tmp_path, rows_of):
    (tmp_path / "in.txt").touch()
    assert exported(job(tmp_path / "in.txt", tmp_path / "run")) == ""
    assert rows_of(tmp_path / "run") == []


def test_each_shard_has_a_timing_record(job, text, tmp_path):
    timings = job(text, tmp_path / "run").timings()
    assert [(timing.first_row, timing.rows) for timing in timings] == [(0, 25), (25, 25), (50, 10)]
    for timing in timings:
        assert list(timing.spans) == ["startup", "read", "translate", "write"]
        assert timing.attempt <= timing.spans["read"].start <= timing.spans["write"].start
        assert timing.spans["translate"].cpu_seconds > 0


def test_kept_trees_give_the_same_rows(pool, job, text, tmp_path, rows_of):
    settings = Settings(mode="gist")
    with Corpus(text, shard_rows=25) as corpus:
        parse_corpus(pool, corpus)
        assert all(shard.trees for shard in corpus)
        run_job(pool, corpus, tmp_path / "kept", settings)
    job(text, tmp_path / "fresh", settings)
    assert rows_of(tmp_path / "kept") == rows_of(tmp_path / "fresh")


def test_resuming_does_only_what_is_missing_even_if_the_input_moved(job, text, output, rows_of):
    run = job(text, output)
    whole = rows_of(output)
    first, second, _ = run.files.values()
    kept = first.read()
    second.delete()
    with pytest.raises(GhmtError, match="unfinished: 35 of 60 rows"):
        Run(output)
    job(text.rename(text.with_name("moved.txt")), output)
    assert rows_of(output) == whole
    assert first.read() == kept


def test_a_changed_job_is_refused_with_what_changed(job, text, output):
    run = job(text, output)
    with pytest.raises(GhmtError, match=r"nbest was 1 and is now 2\n.*--overwrite"):
        job(text, output, Settings(nbest=2))
    older = replace(run.manifest, pack_fingerprint="0", code_fingerprint="0")
    run.folder.manifest.write(older.to_json(), run.folder.scratch)
    text.write_bytes(text.read_bytes().replace(b"gato", b"pato"))
    with pytest.raises(GhmtError, match=r"in.txt has changed.*\n.*pack has changed\n.*code"):
        job(text, output)


def test_overwriting_deletes_only_a_runs_own_files(job, text, output):
    folder = job(text, output).folder
    theirs = [folder.root / "notes.txt", folder.translations / "notes.txt"]
    for file in theirs:
        file.write(b"mine", folder.scratch)
    run = job(text, output, Settings(nbest=2), shard_rows=40, overwrite=True)
    assert [file.read() for file in theirs] == [b"mine", b"mine"]
    assert (
        len(run.files) == len(folder.translations.sizes()) - 1 == len(folder.timings.sizes()) == 2
    )


@pytest.mark.parametrize("name", ["manifest.json", "translations/mine.parquet"])
def test_someone_elses_folder_is_never_taken(job, text, tmp_path, name):
    (tmp_path / "translations").mkdir()
    (tmp_path / name).write_text("{}")
    with pytest.raises(GhmtError, match="choose another folder"):
        job(text, tmp_path, overwrite=True)
    assert (tmp_path / name).read_text() == "{}"


def test_shards_without_their_manifest_are_kept_for_their_own_job(job, text, output):
    run = job(text, output)
    shards = [file.read() for file in run.files.values()]
    run.folder.manifest.delete()
    with pytest.raises(GhmtError, match=r"another job's shards(?s:.*)--overwrite"):
        job(text, output, Settings(beam=1))
    assert [file.read() for file in job(text, output).files.values()] == shards
    run.folder.manifest.delete()
    assert job(text, output, Settings(beam=1), overwrite=True).finished


def test_a_changed_manifest_is_called_damaged(job, text, tmp_path):
    job(text, tmp_path / "run")
    manifest = tmp_path / "run" / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"rows": 60', '"rows": 61'))
    with pytest.raises(GhmtError, match=r"manifest\.json is damaged"):
        Run(tmp_path / "run")


def test_a_flipped_bit_in_a_shard_never_reads_as_other_text(job, text, tmp_path):
    run = job(text, tmp_path / "run", shard_rows=100)
    [file] = tmp_path.glob("run/translations/*")
    whole, expected = file.read_bytes(), exported(run)
    chunk = pq.read_metadata(file).row_group(0).column(2)
    assert chunk.path_in_schema == "translation"
    start, refused = chunk.dictionary_page_offset or chunk.data_page_offset, 0
    for at in range(start, start + chunk.total_compressed_size):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        try:
            assert exported(run) == expected
        except GhmtError as error:
            assert "delete it and run the job's command again" in str(error)
            refused += 1
    assert refused


def test_a_parsers_folder_may_move_but_not_change(pool, pack, text, tmp_path):
    def job(folder):
        settings = Settings(parser=f"spacy:{folder}")
        return translate_corpus(text, tmp_path / "run", settings=settings, shard_rows=40, workers=1)

    folder = shutil.copytree(pack.root / "parser" / "spacy", tmp_path / "model")
    job(folder).files[range(40)].delete()
    folder = folder.rename(tmp_path / "moved")
    (folder / "parser" / "new").touch()
    with pytest.raises(GhmtError, match=r"run:\n  the parser's models have changed\nChoose"):
        job(folder)
    (folder / "parser" / "new").unlink()
    assert job(folder).finished


def test_a_newer_format_is_named_as_such(job, text, tmp_path):
    job(text, tmp_path / "run")
    manifest = tmp_path / "run" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 99}))
    with pytest.raises(GhmtError, match="newer ghmt"):
        Run(tmp_path / "run")


def test_a_job_that_fails_at_once_does_not_bar_the_corrected_one(job, text, tmp_path):
    with pytest.raises(GhmtError, match="no_such_feature"):
        job(text, tmp_path / "run", Settings(weights={"no_such_feature": 1}))
    assert job(text, tmp_path / "run").finished


def test_a_second_driver_on_a_disk_is_turned_away(job, text, tmp_path):
    run = job(text, tmp_path / "run")
    with claim(run.folder, run.manifest, False), pytest.raises(GhmtError, match="another ghmt"):
        job(text, tmp_path / "run", overwrite=True)


def test_two_drivers_cannot_spoil_a_folder_that_has_no_lock(job, text, s3, rows_of):
    output = s3("contested")
    run = job(text, output)
    whole, shard = rows_of(output), run.files[range(25)].read()
    with claim(RunFolder(Location.of(output)), run.manifest, False) as twin:
        twin.write_shard(range(25), shard)
        assert rows_of(output) == whole
    with (
        pytest.raises(GhmtError, match="taken over"),
        claim(RunFolder(Location.of(output)), run.manifest, False) as loser,
    ):
        job(text, output, shard_rows=40, overwrite=True)
        loser.write_shard(range(25), shard)
    assert rows_of(output) == whole


def test_inputs_on_s3_leave_no_credentials_in_the_run(job, text, s3, tmp_path, sentences):
    for name in ("a.txt", "b.txt"):
        Location.of(s3(f"in/{name}")).write(text.read_bytes(), None)
    run = job(s3("in/*.txt"), tmp_path / "run", shard_rows=100)
    assert list(run.lines("source")) == sentences * 2
    assert set(run.lines("file")) == {"s3://bucket/in/a.txt", "s3://bucket/in/b.txt"}
    assert b"hush" not in run.folder.manifest.read()


@pytest.mark.skipif(not Path("/proc/self/cwd").exists(), reason="needs Linux's /proc")
def test_a_folder_that_workers_cannot_reach_is_written_by_the_driver(
    job, text, tmp_path, monkeypatch
):
    job(text, tmp_path / "near")
    workers_folder = Path.cwd()
    monkeypatch.chdir(tmp_path)
    # Each process finds its own working folder under this name.
    run = job(text, "/proc/self/cwd/far")
    assert list(run.lines()) == list(Run(tmp_path / "near").lines())
    assert len(run.timings()) == 3
    assert not (workers_folder / "far").exists()


@pytest.mark.skipif(not Path("/proc/self/cwd").exists(), reason="needs Linux's /proc")
@pytest.mark.parametrize("place", ["disk", "s3", "driver"])
def test_workers_read_a_large_input_where_they_can_reach_it(
    pool, place, s3, sentences, translator, tmp_path, monkeypatch
):
    data = "".join(json.dumps({"text": x, "pad": "x" * 300_000}) + "\n" for x in sentences).encode()
    (tmp_path / "in.jsonl").write_bytes(data)
    monkeypatch.chdir(tmp_path)
    places = {"disk": "in.jsonl", "s3": s3("large.jsonl"), "driver": "/proc/self/cwd/in.jsonl"}
    if place == "s3":
        Location.of(places[place]).write(data, None)
    opened, open_seekable = [], Location.open_seekable
    monkeypatch.setattr(Location, "open_seekable", lambda x: opened.append(x) or open_seekable(x))
    run = translate_corpus(places[place], "run", shard_rows=25, workers=1)
    assert list(run.lines()) == [result.text for result in translator.translate(sentences)]
    assert run.manifest.inputs[0].sha256 == hashlib.sha256(data).hexdigest()
    assert bool(opened) == (place == "driver")


def test_a_run_inside_its_input_folder_resumes_with_its_own_shard_size(pool, text):
    first = translate_corpus(text.parent, text.parent / "run", shard_rows=25, workers=1)
    again = translate_corpus(text.parent, text.parent / "run", shard_rows=9)
    assert again.manifest == first.manifest
    assert again.timings() == first.timings()


def test_the_commands_refuse_an_unfinished_run_and_status_tells_how_far(ghmt, job, text, tmp_path):
    run = job(text, tmp_path / "run")
    assert ghmt("export", tmp_path / "run").stdout.decode() == exported(run)
    run.files[range(25, 50)].delete()
    for command in (["export"], ["evaluate", "--ref", text]):
        refused = ghmt(*command, tmp_path / "run")
        assert (refused.returncode, refused.stdout) == (1, b"")
        assert b"unfinished" in refused.stderr
    assert b"35 of 60 (58%)" in ghmt("status", tmp_path / "run").stdout
    status = json.loads(ghmt("status", tmp_path / "run", "--json").stdout)
    assert (status["finished"], status["shards_done"], status["shards"]) == (False, 2, 3)


def test_a_translator_is_a_step_of_a_ray_data_pipeline(pool, translator, sentences):
    dataset = ray.data.from_items(
        [{"id": i, "text": line} for i, line in enumerate(sentences)], override_num_blocks=2
    )
    rows = dataset.map_batches(
        TranslateBatch,
        fn_constructor_args=[translator],
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(size=1),
    ).take_all()
    assert {row["id"]: row["translation"] for row in rows} == {
        i: result.text for i, result in enumerate(translator.translate(sentences))
    }
