import csv
import io
import json
import subprocess
import sys

import pytest

from ghmt_dist.corpus.filter import translate_stream
from ghmt_dist.corpus.lines import read_batches
from ghmt_dist.corpus.writers import open_writer
from ghmt_dist.errors import GhmtError
from ghmt_dist.text.pieces import MAX_LINE_CHARS


class Trickle(io.BytesIO):
    def read1(self, size):
        return super().read1(1)


def run(translator, data, **options):
    out = io.StringIO()
    translate_stream(translator, io.BytesIO(data), out, **options)
    return out.getvalue()


def test_one_line_out_for_each_line_in(translator, sentences):
    expected = "".join(result.text + "\n" for result in translator.translate(sentences))
    assert run(translator, "\n".join(sentences).encode()) == expected
    assert run(translator, "\r\n".join([*sentences, ""]).encode("utf-8-sig")) == expected
    assert run(translator, "\n".join(sentences).encode("utf-16"), encoding="utf-16") == expected
    assert run(translator, b"") == ""


def test_plentiful_lines_come_in_one_batch_and_slow_ones_singly():
    data = "\ufeffaño\n\n€".encode()
    assert list(read_batches(io.BytesIO(data), "", "utf-8")) == [["año", ""], ["€"]]
    assert list(read_batches(Trickle(data), "", "utf-8")) == [["año"], [""], ["€"]]


def test_an_endless_line_is_refused_without_being_read_whole(translator):
    stream = io.BytesIO(b"x" * 20 * MAX_LINE_CHARS)
    with pytest.raises(GhmtError, match="standard input:1: longer than"):
        translate_stream(translator, stream, io.StringIO())
    assert stream.tell() < 2 * MAX_LINE_CHARS


def test_a_marked_line_keeps_its_place(translator):
    rows = run(translator, b"1\na\xf1o\n2\n", on_bad_row="mark", format="jsonl").splitlines()
    assert [(row["row"], row["translation"], row["status"]) for row in map(json.loads, rows)] == [
        (0, "1", "ok"),
        (1, "", "rejected"),
        (2, "2", "ok"),
    ]


def test_alignments_and_nbest_lists(translator):
    rich = translator.with_settings(translator.settings.updated({"nbest": 3, "alignments": True}))
    [result] = rich.translate(["La casa blanca es grande."])
    row = json.loads(run(rich, b"La casa blanca es grande.", format="jsonl"))
    assert row["alignment"] == [list(pair) for pair in result.alignment] != []
    listed = run(rich, b"La casa blanca es grande.\n\n", format="nbest").splitlines()
    assert [line.split(" ||| ")[:2] for line in listed] == [
        *(["0", candidate.text] for candidate in result.nbest),
        ["1", ""],
    ]


def test_tsv_is_one_line_a_row_and_holds_no_formula():
    out = io.StringIO()
    cells = ["=1+1", "@a", "-Hola", "-5", "-", 'di "sí"', "a\tb\nc", None, -5]
    open_writer("tsv", out, ["cell", "n"])({"cell": cell, "n": 1} for cell in cells)
    found = [row[0] for row in csv.reader(out.getvalue().splitlines(), delimiter="\t")]
    assert found == ["cell", "'=1+1", "'@a", "'-Hola", "-5", "-", 'di "sí"', "a b c", "", "-5"]


def test_the_command_answers_each_line_at_once_and_leaves_quietly(ghmt, translator):
    with ghmt.start("translate", bufsize=0) as process:
        for line in ("El gato bebe leche.", "", "La niña está aquí."):
            process.stdin.write(line.encode() + b"\n")
            assert process.stdout.readline().decode() == translator.translate([line])[0].text + "\n"
        process.stdout.close()
        process.stdin.write(b"Nadie lee esto.\n")
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_the_command_writes_the_lines_before_a_bad_one(ghmt):
    done = ghmt("translate", input=b"1\n2\na\xf1o\n3\n")
    assert (done.returncode, done.stdout) == (1, b"1\n2\n")
    assert b"standard input:3: not valid UTF-8" in done.stderr
    assert b"Traceback" not in done.stderr


def test_the_command_loads_neither_ray_nor_arrow(ghmt):
    command = [sys.executable, "-X", "importtime", *ghmt.argv[1:], "translate"]
    done = subprocess.run(command, input="Hola.\n", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"ray", "pyarrow"}


@pytest.mark.parametrize("arguments", [["in.txt"], ["--workers", "2"]])
def test_a_job_needs_its_folder(ghmt, arguments):
    done = ghmt("translate", *arguments)
    assert done.returncode == 1
    assert b"-o RUN" in done.stderr
