"""Passes and building change tokens only through `Sentence`, and never change a word.

An expression counts as a token or a word unless annotations and assignments show otherwise.
"""

import ast
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "ghmt_dist" / "analysis"
MUTATORS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"}
SHARED_LISTS = {"children", "tokens", "keys", "parts", "cells", "expressions"}
#: These lead from a node only to nodes.
NODE_PATHS = {"children", "marker", "child", "copy"}


def returning_nodes(trees):
    functions = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]
    return {"Node"} | {f.name for f in functions if f.returns and "Node" in ast.unparse(f.returns)}


class Scope:
    """What the names of one function are bound to."""

    def __init__(self, function, makers):
        self.makers, self.declared, self.bound = makers, {}, {}
        for node in ast.walk(function):
            if isinstance(node, ast.arg):
                self.declared[node.arg] = ast.unparse(node.annotation) if node.annotation else ""
            elif isinstance(node, ast.AnnAssign):
                self.declared[ast.unparse(node.target)] = ast.unparse(node.annotation)
            elif isinstance(node, ast.Assign):
                for target in node.targets:
                    self.bind(target, node.value)
            elif isinstance(node, ast.For):
                self.bind(node.target, ast.Subscript(node.iter, ast.Constant(0)))
            elif isinstance(node, ast.NamedExpr):
                self.bind(node.target, node.value)

    def bind(self, target, value):
        if isinstance(target, ast.Name):
            self.bound.setdefault(target.id, []).append(value)
        elif isinstance(target, ast.Tuple):
            values = value.elts if isinstance(value, ast.Tuple) else [value] * len(target.elts)
            for part, own in zip(target.elts, values, strict=False):
                self.bind(part, own)

    def is_node(self, value, seen=()):
        """Whether it is surely a node, a list of nodes or None."""
        match value:
            case ast.Name(name) if name in self.declared:
                return "Node" in self.declared[name]
            case ast.Name(name) if name in self.bound:
                return name in seen or all(self.is_node(v, (*seen, name)) for v in self.bound[name])
            case ast.Attribute(owner, name) | ast.Call(ast.Attribute(owner, name)) if (
                name in NODE_PATHS
            ):
                return self.is_node(owner, seen)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in self.makers:
                return True
            case ast.Call(ast.Name("next" | "reversed" | "list" | "min" | "max"), [inner, *_]):
                return self.is_node(inner, seen)
            case ast.Subscript(inner) | ast.Starred(inner):
                return self.is_node(inner, seen)
            case ast.ListComp(inner, [loop]) | ast.GeneratorExp(inner, [loop]):
                filters = ast.unparse(inner) == ast.unparse(loop.target)
                return self.is_node(loop.iter if filters else inner, seen)
            case ast.BoolOp(_, parts) | ast.List(parts) | ast.Tuple(parts):
                return all(self.is_node(part, seen) for part in parts)
            case ast.IfExp(_, one, other):
                return self.is_node(one, seen) and self.is_node(other, seen)
        return isinstance(value, ast.Constant)

    def is_shared_list(self, value):
        if isinstance(value, ast.Name):
            return any(
                isinstance(source, ast.Attribute) and self.is_shared_list(source)
                for source in self.bound.get(value.id, [])
            )
        is_list = isinstance(value, ast.Attribute) and value.attr in SHARED_LISTS
        return is_list and not self.is_node(value.value)

    def is_edit(self, node):
        match node:
            case ast.Attribute(owner, _, ast.Store() | ast.Del()):
                return ast.unparse(owner) != "self" and not self.is_node(owner)
            case ast.Subscript(owner, _, ast.Store() | ast.Del()) | ast.AugAssign(
                ast.Name() as owner
            ):
                return self.is_shared_list(owner)
            case ast.Call(ast.Attribute(owner, name)) if name in MUTATORS:
                return self.is_shared_list(owner)
            case ast.Call(ast.Name("setattr" | "delattr")):
                return True
        return False


def edits(tree, makers):
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            yield from filter(Scope(function, makers).is_edit, ast.walk(function))


@pytest.mark.parametrize("folder", ["passes", "building"])
def test_nothing_reaches_around_the_sentence(folder):
    trees = {p.name: ast.parse(p.read_text("utf-8")) for p in (SOURCE / folder).rglob("*.py")}
    assert trees
    makers = returning_nodes(trees.values())
    found = [
        f"{name}:{node.lineno}: {ast.unparse(node)}"
        for name, tree in trees.items()
        for node in edits(tree, makers)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("token.head = None", 1),
        ("token.word.number = 1", 1),
        ("token.index += 1", 1),
        ("verb.tense, token.relation = 1, 2", 1),
        ("for child in token.children: child.sense = None", 1),
        ("child = token.child(1); child.sense = None", 1),
        ("token.children.remove(token)", 1),
        ("del sentence.tokens[0]", 1),
        ("tokens = sentence.tokens; tokens.pop()", 1),
        ("tokens = sentence.tokens; tokens += [token]", 1),
        ("setattr(token, 'head', None)", 1),
        ("verb.children.remove(verb)", 0),
        ("for child in verb.children: child.sense = None", 0),
        ("tokens = sentence.tokens[1:]; tokens.pop()", 0),
    ],
)
def test_an_edit_is_found_and_a_node_may_be_changed(code, count):
    tree = ast.parse(f"def run(sentence: Sentence, token: Token, verb: Node):\n    {code}")
    assert len(list(edits(tree, {"Node"}))) == count
