"""Properties of generation on seeded random trees, dense in the words that Exerge acts on."""

import itertools
import random
import re
from collections import Counter

import pytest

from ghmt_dist.generation.offers import CAPS, OperationLog
from ghmt_dist.glossing.dictionary import read_sense
from ghmt_dist.ranking.forest import Choice, Leaf
from ghmt_dist.ranking.halogen import read_forest, write_forest
from ghmt_dist.results import Stats
from ghmt_dist.tree import Article, Node, Number, Pos, Relation, Role, Tense

WORDS = {
    Pos.VERB: """dar tener hacer poner tomar gustar faltar doler interesar entrar salir cruzar ir
        nadar correr abrir depender escuchar decir poder+inf soler+inf acabar+de+inf seguir+ger""",
    Pos.NOUN: """hambre miedo beso patada paseo decisión claridad manera peligro cabeza río casa
        niño libro pie aumento""",
    Pos.ADJECTIVE: "rápido claro responsable grande",
    Pos.ADVERB: "ayer muy",
    Pos.PREPOSITION: "a de en con por",
}
SENSES = {
    key: read_sense(key, Pos.VERB, english)
    for key, english in {
        "poder+inf": "can::AUX/may::AUX",
        "soler+inf": "usually::AV/tend",
        "acabar+de+inf": "just::AV",
        "seguir+ger": "continue/still::AV/keep",
    }.items()
}
TENSES = [Tense.PRESENT, Tense.PAST, Tense.FUTURE, Tense.INFINITIVE, Tense.GERUND, Tense.PARTICIPLE]
VERB_DEPENDENTS = [
    (Relation.SUBJECT, Pos.NOUN, 0.7),
    (Relation.DATIVE, Pos.PRONOUN, 0.15),
    (Relation.DATIVE, Pos.NOUN, 0.15),
    (Relation.OBJECT, Pos.NOUN, 0.55),
    (Relation.OBJECT, Pos.VERB, 0.3),
    (Relation.PREDICATE, Pos.ADJECTIVE, 0.05),
    (Relation.MODIFIER, Pos.NOUN, 0.5),
    (Relation.MODIFIER, Pos.VERB, 0.25),
    (Relation.MODIFIER, Pos.ADVERB, 0.1),
]
NOUN_DEPENDENTS = [
    (Relation.MODIFIER, Pos.NUMBER, 0.1),
    (Relation.MODIFIER, Pos.ADJECTIVE, 0.15),
    (Relation.MODIFIER, Pos.NOUN, 0.15),
    (Relation.CONJUNCT, Pos.NOUN, 0.03),
]


def random_tree(generator, pos, relation, positions, depth):
    chance = generator.random
    wanted = {Pos.VERB: VERB_DEPENDENTS, Pos.NOUN: NOUN_DEPENDENTS}.get(pos, []) if depth else []
    dependents = [(r, p) for r, p, odds in wanted if chance() < odds]
    if chance() < 0.2:
        generator.shuffle(dependents)
    marker = None
    if pos is Pos.NOUN and relation is Relation.MODIFIER:
        marker = random_tree(generator, Pos.PREPOSITION, relation, positions, 0)
    early = int(chance() < 0.7)
    children = [random_tree(generator, p, r, positions, depth - 1) for r, p in dependents[:early]]
    position = next(positions)
    lemma = {Pos.NUMBER: str(100 + position), Pos.PRONOUN: "yo"}.get(pos)
    lemma = lemma or generator.choice(WORDS[pos].split())
    node = Node(lemma, lemma.partition("+")[0], pos, position)
    node.sense = SENSES.get(lemma)
    node.relation, node.marker = relation, marker
    children += [random_tree(generator, p, r, positions, depth - 1) for r, p in dependents[early:]]
    node.children = children
    node.number = generator.choice([Number.SINGULAR, Number.SINGULAR, Number.PLURAL])
    if pos is Pos.NOUN:
        node.article = generator.choice([Article.NONE, *Article])
    elif pos is Pos.PRONOUN:
        node.role, node.person, node.number = Role.PERSONAL, 1, Number.SINGULAR
    elif pos is Pos.VERB:
        node.person = 3
        node.tense = generator.choice(TENSES[:3] if relation is Relation.ROOT else TENSES[2:])
        node.negated, node.passive, node.perfect = chance() < 0.2, chance() < 0.05, chance() < 0.1
    return node


def nodes_of(node):
    yield node
    for child in node.children:
        yield from nodes_of(child)


def shapes_of(node, seen):
    """Every node that some choice of variants reaches."""
    if node not in seen:
        seen.add(node)
        for below in node.variants or node.children:
            shapes_of(below, seen)
    return seen


def generate(translator, seed, depth=3):
    """A tree's nodes as they were, then its root, forest and stats."""
    stages, stats = translator.stages, Stats()
    root = random_tree(random.Random(seed), Pos.VERB, Relation.ROOT, itertools.count(), depth)
    stages.glosser.gloss(root, [])
    source = [node.copy() for node in nodes_of(root)]
    stages.exerge.read_context([[root]])
    stages.exerge.restructure(root, OperationLog(stats))
    stages.exerge.expand(root, OperationLog(stats))
    stages.exerge.prune(root)
    return source, root, stages.lineariser.linearise([[root]]), stats


def random_path(forest, generator):
    if isinstance(forest, Leaf):
        return [forest]
    parts = [generator.choice(forest.options)] if isinstance(forest, Choice) else forest.parts
    return [leaf for part in parts for leaf in random_path(part, generator)]


def text_of(path):
    return " ".join(leaf.words.text for leaf in path if leaf.words.text)


def with_settings(translator, **changes):
    return translator.with_settings(translator.settings.updated(changes))


@pytest.mark.parametrize("retain", [True, False])
def test_no_path_loses_a_content_word_a_number_or_a_negation(translator, retain):
    translator = with_settings(translator, retain_original=retain)
    offered = Counter()
    for seed in range(1500):
        source, _, forest, stats = generate(translator, seed)
        offered.update(stats.expansions)
        generator = random.Random(seed)
        for path in (random_path(forest, generator) for _ in range(4)):
            text = text_of(path)
            used = Counter(name for leaf in path for name, _ in leaf.words.features)
            said = {leaf.position for leaf in path if leaf.words.text}
            unsaid = [node for node in source if node.position not in said]
            # A conflation says two words as one. An auxiliary is said at its verb's place.
            consumed = used["nn_conflation"] + used["nr_conflation"] + used["restructuring"]
            assert len(unsaid) <= consumed, (seed, text, unsaid)
            assert all(node.pos in (Pos.NOUN, Pos.VERB) for node in unsaid), (seed, text, unsaid)
            assert all(node.word in text for node in source if node.pos is Pos.NUMBER), seed
            negations = re.findall(r"\b(?:not|cannot|no)\b|n't\b", text)
            assert len(negations) == sum(node.negated for node in source), (seed, text)
    assert all(offered[name] >= 5 for name in (*CAPS, "restructuring", "relinking")), offered


@pytest.mark.parametrize("cap", [0, 1])
@pytest.mark.parametrize(("operation", "setting"), CAPS.items())
def test_caps_hold_at_every_node(translator, operation, setting, cap):
    translator = with_settings(translator, **{setting: cap})
    hit = 0
    for seed in range(1500):
        root = random_tree(random.Random(seed), Pos.VERB, Relation.ROOT, itertools.count(), 2)
        translator.stages.glosser.gloss(root, [])
        for number, node in enumerate(nodes_of(root)):
            node.word = str(number)
        stats = Stats()
        log = OperationLog(stats, explaining=True)
        translator.stages.exerge.expand(root, log)
        offers = Counter(step.word for step in log.steps if step.operation == operation)
        assert max(offers.values(), default=0) <= cap, seed
        hit += stats.caps_hit.count(setting)
    assert hit or cap


@pytest.mark.parametrize("keep", [1, 2])
def test_pruning_keeps_at_most_the_number_set(translator, keep):
    translator = with_settings(translator, structural_keep=keep)
    for seed in range(200):
        _, root, _, _ = generate(translator, seed)
        for node in shapes_of(root, set()):
            assert node.variants or 1 <= len(node.glosses) <= keep, seed


def test_a_tree_gets_the_same_forest_whatever_came_before(translator):
    def forests(seeds):
        fresh = with_settings(translator)
        return {seed: write_forest(generate(fresh, seed)[2]) for seed in seeds}

    assert forests(range(150)) == forests(reversed(range(150)))


def test_the_ranker_finds_the_best_of_all_paths(translator, all_paths):
    translator = with_settings(translator, beam=500)
    stages, checked = translator.stages, 0

    def score(path):
        for leaf in path:
            stages.model.prepare(leaf.words)
        return sum(translator.weights[name] * v for name, v in stages.model.features(path).items())

    for seed in range(150):
        forest = generate(translator, seed, depth=2)[2]
        if forest.paths <= 200:
            [(best, _)] = stages.search.best(forest)
            assert best == pytest.approx(max(map(score, all_paths(forest))), abs=1e-3), seed
            checked += 1
    assert checked >= 30


def test_a_forest_comes_back_from_halogens_notation(translator, all_paths):
    for seed in range(60):
        forest = generate(translator, seed, depth=2)[2]
        again = read_forest(write_forest(forest))
        assert again.paths == forest.paths
        if forest.paths <= 200:
            assert list(map(text_of, all_paths(again))) == list(map(text_of, all_paths(forest)))


def test_linearisation_changes_no_node(translator, sample):
    def state(roots):
        nodes = {node for root in roots for node in shapes_of(root, set())}
        fields = [name for name in dir(Node("", "", Pos.NOUN, 0)) if not name.startswith("_")]
        values = [(node, name, getattr(node, name)) for node in nodes for name in fields]
        return {(n, name): list(v) if isinstance(v, list) else v for n, name, v in values}

    watched, pruned, checked = with_settings(translator), [], []

    def watch(stage, result):
        if stage == "prune":
            pruned[:] = [result, state(result)]
        elif stage == "linearise":
            checked.append(state(pruned[0]) == pruned[1])

    watched.stages.watcher = watch
    watched.translate([*sample, "Pidió a Ana que viniera.", "Las pruebas faltan.", "Que."])
    assert len(checked) > len(sample) and all(checked)
