"""What holds for every command: its options, its streams and the names that it shows."""

import shutil
import subprocess
from pathlib import Path

import pytest

import ghmt_dist
from ghmt_dist.cli import app
from ghmt_dist.errors import GhmtError

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
ESCAPES = "a\x1b[2J\x9b\r\u202eb"
SPELT = r"a\x1b[2J\x9b\r\u202eb"


@pytest.fixture
def shell(ghmt, tmp_path):
    """Runs `ghmt ARGUMENTS`, redirections and all, beside some stored runs."""
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)

    def run(arguments):
        command = ["sh", "-c", f'exec "$@" {arguments}', "sh", *ghmt.argv]
        done = subprocess.run(command, cwd=tmp_path, input=b"Hola.\n", capture_output=True)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


def test_the_version(shell):
    assert shell("--version") == (0, f"ghmt {ghmt_dist.__version__}\n", "")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("translate in.csv -o run --encoding a --encoding=b", "--encoding .* 'a' and as 'b'"),
        ("translate --glossary a --glossary b", "--glossary is given twice.*one file"),
        ("translate in.txt -o a --output b", "--output is given twice"),
        ("translate --job a --job b", "--job is given twice"),
        ("translate --set beam=2 --set beam=3", "--set beam is given twice"),
        ("explain Hola --parser spacy --set parser=float32", "--parser is given twice"),
        ("export run --format tsv --format jsonl", "--format is given twice"),
        ("pack build --lm a --lm b", "--lm is given twice"),
    ],
)
def test_two_values_for_one_option_are_refused(command, message):
    with pytest.raises(GhmtError, match=message):
        app(command.split(), standalone_mode=False)


def test_a_value_said_twice_and_options_that_repeat_are_taken(shell):
    options = "--from es --from es --set beam=2 --set beam=2 --set max_glosses=2"
    assert shell(f"translate {options}") == shell("translate")


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "--version",
        "translate",
        "explain Hola",
        "export text-run",
        "status text-run",
        "evaluate text-run --ref small.en",
        "profile text-run",
        "report ablation",
        "tune small.es small.en --rounds 1",
        "pack info",
    ],
)
def test_a_full_or_closed_output_is_one_line_of_error(shell, command):
    for redirection, cause in [(">/dev/full", "No space left on device"), (">&-", "is closed")]:
        status, _, errors = shell(f"{command} {redirection}")
        assert status == 1
        assert errors.startswith("ghmt: cannot write the output:")
        assert errors.endswith(f"{cause}\n")
        assert errors.count("\n") == 1


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_lost_message_changes_no_result(shell, redirection):
    assert shell(f"status nowhere {redirection}") == (1, "", "")
    assert shell(f"status --no-such-option {redirection}") == (2, "", "")
    assert shell(f"translate --set nbest=2 {redirection}") == shell("translate")


def test_a_job_needs_no_stream(shell):
    assert shell("translate small.es -o run --workers 1 <&- >&- 2>&-") == (0, "", "")
    assert len(shell("export run")[1].splitlines()) == 8


@pytest.mark.parametrize("command", ["translate", "translate - -o text-run --overwrite"])
def test_a_closed_input_is_not_an_empty_one(shell, command):
    status, _, errors = shell(f"{command} <&-")
    assert (status, errors.split(";")[0]) == (1, "ghmt: standard input is closed")


def test_an_input_that_cannot_be_read(shell):
    status, _, errors = shell("translate 0>/dev/null")
    assert (status, errors) == (1, "ghmt: cannot read standard input: Bad file descriptor\n")


@pytest.mark.parametrize(
    "command",
    [
        "translate '{}.txt' -o run",
        "translate --job '{}.toml'",
        "status '{}'",
        "report '{0}' -o '{0}.html'",
        "evaluate '{}' small.es --ref small.en",
    ],
)
def test_a_name_is_shown_with_its_control_codes_spelt_out(shell, tmp_path, command):
    (tmp_path / "text-run").rename(tmp_path / ESCAPES)
    shown = "".join(shell(command.format(ESCAPES))[1:])
    assert SPELT in shown
    assert not set(shown) & set("\x1b\x9b\r\u202e")


@pytest.mark.parametrize("content", [b'{"shard": 0, "fir', b"{}", b"[]", b"\xff\xfe\xfd"])
def test_a_damaged_timings_file_is_named(shell, tmp_path, content):
    file = min(tmp_path.glob("text-run/timings/*"))
    file.write_bytes(content)
    status, _, errors = shell("profile text-run")
    assert status == 1
    assert errors.startswith(f"ghmt: text-run/timings/{file.name} is damaged; delete it")
    file.unlink()
    assert shell("profile text-run")[0] == 0
