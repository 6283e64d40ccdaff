import csv

import pytest

from ghmt_dist.drafting.guesses import Guess
from ghmt_dist.drafting.worksheet import ROWS, write_worksheet
from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.worksheet import WORKSHEET, corrections
from ghmt_dist.tree import Pos

SHEET = """word,part of speech,our guess,correction
até,P,to,"until, up to"
poder+inf,V,will,can/be able
lah,AV,,(nothing)
mar,N,sea,
"""
ENTRIES = ["até P until/up_to", "poder+inf V can::AUX/be_able", "lah AV -"]


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode(),
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.replace("\n", "\r").encode(),
        ("sep=;\n" + SHEET.replace(",", ";").replace("l; up", "l, up")).encode(),
        SHEET.replace(",", "\t").replace("l\t up", "l, up").encode("utf-16"),
        SHEET.replace("é", "e\u0301").replace("word", "Word ").encode(),
    ],
)
def test_corrections_are_read_however_they_were_saved(tmp_path, saved):
    (tmp_path / WORKSHEET).write_bytes(saved)
    assert [str(entry) for _, entry in corrections(tmp_path)] == ENTRIES


@pytest.mark.parametrize(
    ("name", "saved", "cause"),
    [
        (WORKSHEET, SHEET.encode("cp1252"), "csv:2: this is not UTF-8"),
        (WORKSHEET, SHEET.replace("até", "???").encode(), "csv:2: .*lost its letters"),
        (WORKSHEET, SHEET.replace(",V,", ",Z,").encode(), "csv:3: 'Z' is not a part of speech"),
        (WORKSHEET, b"word,guess\n", "needs a first row"),
        ("worksheet.xlsx", b"PK", "save it as worksheet.csv"),
    ],
)
def test_a_faulty_sheet_is_named(tmp_path, name, saved, cause):
    (tmp_path / name).write_bytes(saved)
    with pytest.raises(GhmtError, match=cause):
        list(corrections(tmp_path))


def test_the_likeliest_errors_come_first_and_no_cell_is_a_formula(trees_of, tmp_path):
    trees = trees_of("@risk mar")
    word = trees[0].words[1]
    guesses = [Guess(f"w{n}", Pos.NOUN, {"sea": 1.0}, [word] * 5) for n in range(ROWS)]
    write_worksheet(tmp_path / WORKSHEET, [*guesses, Guess("mar", Pos.NOUN, {}, [word] * 5)], trees)
    with (tmp_path / WORKSHEET).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == ROWS
    assert (rows[0]["word"], rows[0]["example 1"]) == ("mar", "'@risk [mar]")
    assert list(corrections(tmp_path)) == []
