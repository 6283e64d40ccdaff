import ast
from pathlib import Path

import ghmt_dist
from ghmt_dist.analysis.passes.base import name_of
from ghmt_dist.analysis.passes.order import TREE_PASSES, WORD_PASSES


def row(kind):
    module = kind.__module__.rpartition(".")[2]
    source = Path(ghmt_dist.__file__).parent / "analysis" / "passes" / f"{module}.py"
    classes = [n for n in ast.parse(source.read_bytes()).body if isinstance(n, ast.ClassDef)]
    [summary] = [ast.get_docstring(n).splitlines()[0] for n in classes if n.name == kind.__name__]
    facts = ", ".join(f"`{fact}`" for fact in kind.facts)
    return f"| `{name_of(kind)}` | `{module}` | {facts} | {summary} |\n"


def test_the_manual_lists_the_passes(recorded_part):
    header = "| Pass | Module | Facts | Does |\n| --- | --- | --- | --- |\n"
    parts = {"What the words are": WORD_PASSES, "How they depend on each other": TREE_PASSES}
    tables = [f"## {title}\n\n{header}{''.join(map(row, kinds))}" for title, kinds in parts.items()]
    recorded_part("passes.md", "\n".join(tables))
