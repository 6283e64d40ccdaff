"""What holds of every pass. Each guard is also shown a pass that breaks its rule."""

import ast
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

from ghmt_dist.analysis import passes
from ghmt_dist.analysis.passes.base import LexicalPass, Pass
from ghmt_dist.analysis.passes.order import TREE_PASSES, WORD_PASSES, passes_for
from ghmt_dist.analysis.passes.pronouns import Proclitics
from ghmt_dist.errors import GhmtError
from ghmt_dist.glossing.language import Language

HERE = Path(__file__).parent
LISTED = WORD_PASSES + TREE_PASSES
DEFINED = [
    kind
    for found in pkgutil.walk_packages(passes.__path__, f"{passes.__name__}.")
    for kind in vars(importlib.import_module(found.name)).values()
    if isinstance(kind, type) and issubclass(kind, Pass) and kind not in (Pass, LexicalPass)
    if kind.__module__ == found.name and not kind.__name__.startswith("_")
]


def docstring(kind):
    """From the source, since a compiled class has none."""
    source = Path(passes.__file__).with_name(kind.__module__.rpartition(".")[2] + ".py")
    [found] = [
        node
        for node in ast.parse(source.read_bytes()).body
        if isinstance(node, ast.ClassDef) and node.name == kind.__name__
    ]
    return ast.get_docstring(found)


def faults(kind, listed, text):
    table = HERE / f"test_{kind.__module__.rpartition('.')[2]}.py"
    checked = [
        ast.unparse(node.args[0])
        for node in ast.walk(ast.parse(table.read_text("utf-8") if table.exists() else ""))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "check"
    ]
    rules = {
        "list it once in order.py": listed.count(kind) == 1,
        "give an *example* in its docstring": re.search(r"\*.+\*", text or "", re.DOTALL),
        "name only facts of language.toml": set(kind.facts) <= set(Language(HERE).fact_names),
        f"check it in {table.name}": kind.__name__ in checked,
    }
    return [rule for rule, holds in rules.items() if not holds]


def test_every_pass_is_listed_described_and_tested():
    assert set(LISTED) <= set(DEFINED)
    wrong = {
        kind.__name__: found for kind in DEFINED if (found := faults(kind, LISTED, docstring(kind)))
    }
    assert wrong == {}


@pytest.mark.parametrize(
    ("broken", "times", "fault"),
    [
        ({}, 0, "list it once in order.py"),
        ({}, 2, "list it once in order.py"),
        ({"__doc__": "Do something."}, 1, "give an *example* in its docstring"),
        ({"__doc__": None}, 1, "give an *example* in its docstring"),
        ({"facts": ("clitic",)}, 1, "name only facts of language.toml"),
        ({"__module__": "negation"}, 1, "check it in test_negation.py"),
    ],
)
def test_a_broken_rule_is_found(broken, times, fault):
    sound = {"__doc__": docstring(Proclitics), "__module__": Proclitics.__module__}
    kind = type("Proclitics", (Pass,), sound | broken)
    assert faults(kind, [kind] * times, kind.__doc__) == [fault]


def test_a_table_needs_right_rows_of_both_kinds(tiny):
    language = tiny("veo=ver|1 V", clitics={"la": "Case=Acc"})
    for rows in ("veo => same", "la:det>veo veo => la:obj>veo veo"):
        with pytest.raises(AssertionError, match="near miss"):
            language.check(Proclitics, rows)
    with pytest.raises(pytest.fail.Exception, match="got  la:obj>veo veo"):
        language.check(Proclitics, "la:det>veo veo => same")


def test_a_pass_runs_if_a_fact_turns_it_on_and_it_is_not_skipped(tiny):
    def names(made, *skipped):
        return {
            step.name for step in passes_for(LISTED, made.language, made.vocabulary, [*skipped])
        }

    plain, with_clitics = tiny("ver V"), tiny("ver V", clitics={"la": "Case=Acc"})
    assert names(with_clitics) - names(plain) == {"proclitics"}
    assert names(with_clitics, "proclitics") == names(plain)
    with pytest.raises(GhmtError, match="unknown pass 'proclitic'"):
        names(plain, "proclitic")
