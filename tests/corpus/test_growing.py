"""A run that gains files, and one that meets languages, on one Ray."""

import json

import pandas as pd
import pytest

from ghmt_dist.corpus.cluster import ray_session
from ghmt_dist.corpus.formats import Reading
from ghmt_dist.corpus.inputs import Corpus
from ghmt_dist.corpus.job import run_job
from ghmt_dist.corpus.pool import Pool
from ghmt_dist.corpus.run import Run
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.report import run_page
from ghmt_dist.settings import Settings


@pytest.fixture(scope="module")
def pool(pack):
    with ray_session(cpus=2), Pool("auto", workers=2) as shared:
        yield shared


@pytest.fixture
def job(pool, tmp_path):
    (tmp_path / "in").mkdir()

    def run(settings=None, column="text", **files):
        for name, records in files.items():
            (tmp_path / "in" / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))
        with Corpus(tmp_path / "in", Reading(column), shard_rows=2) as corpus:
            return run_job(pool, corpus, tmp_path / "run", settings)

    return run


def books(*numbers, **more):
    return [{"text": f"La niña compró {number} libros.", **more} for number in numbers]


def written(run):
    return {path: path.stat().st_mtime_ns for path in run.glob("t*/*")}


def test_only_new_files_are_translated_and_old_rows_keep_their_numbers(job, tmp_path, rows_of):
    run = tmp_path / "run"
    job(m=books(2, 3, 4))
    files, rows = written(run), rows_of(run)
    job(a=books(5), z=books(6, 7))
    (tmp_path / "in" / "m.jsonl").rename(tmp_path / "in" / "moved.jsonl")
    grown = job(b=books(5))
    assert files.items() < written(run).items()
    assert rows_of(run)[:3] == rows
    assert [row["row"] for row in rows_of(run)] == list(range(7))
    assert [row["file"][-7] for row in rows_of(run)] == list("mmmazzb")
    assert [line.split()[3] for line in grown.lines()] == list("2345675")
    assert sum(timing.rows for timing in grown.timings()) == 7

    files, rows = written(run), rows_of(run)
    job()
    assert written(run) == files
    min(run.glob("translations/*")).unlink()
    with pytest.raises(GhmtError, match="unfinished"):
        Run(run)
    job()
    assert rows_of(run) == rows


def test_old_shards_gain_the_columns_of_new_files(job, tmp_path):
    job(a=books(2, 3, 4, id=1))
    timings = set(tmp_path.glob("run/timings/*"))
    job(b=[{"text": ["El perro duerme."], "id": "x", "stars": 5}])
    frame = pd.read_parquet(tmp_path / "run" / "translations")
    assert list(frame["id"]) == ["1", "1", "1", "x"]
    assert list(frame["stars"].fillna(0)) == [0, 0, 0, 5]
    assert list(map(list, frame["text_en"])) == [[text] for text in frame["translation"]]
    assert len(set(tmp_path.glob("run/timings/*")) - timings) == 1


def test_a_run_grows_only_under_the_same_job(job, tmp_path):
    job(a=books(2), b=books(3))
    files = written(tmp_path / "run")
    with pytest.raises(GhmtError, match="run:\n  the setting beam was 3 and is now 4\nChoose"):
        job(Settings(beam=4), c=books(4))
    with pytest.raises(GhmtError, match=r"a\.jsonl is gone or has changed"):
        job(a=books(2, 5))
    assert written(tmp_path / "run") == files
    assert Run(tmp_path / "run").manifest.rows == 2


def test_an_empty_run_grows(job):
    job(a=[])
    assert len(list(job(b=books(2)).lines())) == 1


def test_workers_get_each_pack_when_a_row_needs_it(job, translator_for):
    lines = ["Der Hund schläft im Garten.", "He has lost his job.", "", "Je ne sais pas."] * 3
    run = job(a=[{"text": line} for line in lines])
    assert list(run.lines()) == [x.text for x in translator_for("auto").translate(lines)]
    assert run.totals().languages == {"de": 3, "en": 3, "fr": 3}
    assert run.totals().statuses == {"ok": 6, "copied": 3, "blank": 3}
    assert "Rows by language" in run_page(run, [], 5)
