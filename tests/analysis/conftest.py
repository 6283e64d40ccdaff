"""The `tiny` fixture: a language of a few words, and trees written out on a line.

    def test_proclitics(tiny):
        rows = '''
        la/PRON:det>veo veo
        => la:obj>veo veo

        la:det>casa casa
        => same
        '''
        tiny("la D; casa N; veo=ver|1|Sing V", clitics={"la": "Case=Acc"}).check(Proclitics, rows)

A language is groups of words, each group ending in its part of speech, and any facts of
`language.toml`. A word is a dictionary key (`sin_embargo`, `por+passive`) or a form with its lemma
and features. A verb with no features is an infinitive.

A tree is its tokens in order, each `form=lemma/TAG|Feature|Feature:relation>head`.

- Only the form is needed. The rest of a reading is the first that the language lists for the form.
  An unlisted word is a number, a mark or a name, by its spelling. A token with no head is a root.
- `/OPAQUE` tags a span that the parser never sees, such as *5to*.
- A head is named by its form: `que#2` is the second *que*. `~` before a form means no space there.
- After `=>` stands the whole tree, but of each reading only what the pass changed. `_` is a space,
  and braces hold a sense, a value or a mark: `{ni+first}`, `{Date:3,5,2010}`, `{unordered}`.
- Before `=>`, `{Hour:seis}` stands for the value that an earlier pass gave.
- Blank lines part the rows, so a tree may take several lines.
- Fused words have been split by the time that any other pass runs: *del* is `del` and `el`.
"""

import json
import re
from dataclasses import astuple

import pytest

from ghmt_dist.analysis.pass_index import PassIndex
from ghmt_dist.analysis.passes.order import passes_for
from ghmt_dist.analysis.passes.word_forms import FusedWords
from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.relations import Dep
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import read_tokens
from ghmt_dist.glossing.dictionary import Dictionary
from ghmt_dist.glossing.language import Language
from ghmt_dist.pack.lexicon import build_lexicon
from ghmt_dist.parsing.parse import GAP_STEPS, MOST_GAP, RUNNER_UP_CODES, Parse
from ghmt_dist.settings import Settings
from ghmt_dist.tables import write_table
from ghmt_dist.text.layout import TITLE_CASE, UPPER_CASE, Layout
from ghmt_dist.text.spans import OPAQUE
from ghmt_dist.text.typography import read_typography
from ghmt_dist.values import Hour

TAGS = {
    "N": "NOUN",
    "PN": "PROPN",
    "PRO": "PRON",
    "V": "VERB",
    "AJ": "ADJ",
    "AV": "ADV",
    "D": "DET",
    "NUM": "NUM",
    "P": "ADP",
    "C": "SCONJ",
    "CC": "CCONJ",
    "I": "INTJ",
    "PX": "PUNCT",
    "X": "X",
}
#: A feature is written as its value alone.
FEATURES = {
    value: f"{name}={value}"
    for name, values in {
        "Person": "1 2 3",
        "Number": "Sing Plur",
        "Gender": "Masc Fem",
        "Case": "Acc Dat Gen",
        "Degree": "Cmp Sup",
        "Mood": "Sub Imp Cnd",
        "Tense": "Pres Past Fut",
        "VerbForm": "Inf Ger Part",
        "PronType": "Prs",
        "Polarity": "Neg",
        "Voice": "Pass",
        "Group": "Passive Perfect Progressive Negated Tenseless",
    }.items()
    for value in values.split()
} | {"Imperfect": "Tense=Imp", "Reflex": "Reflex=Yes"}
TOKEN = re.compile(
    r"(?P<joined>~)?(?P<form>.[^=/|:{]*)(=(?P<lemma>[^/|:{]+))?(/(?P<tag>[A-Z]+))?"
    r"(?P<features>(\|\w+)*)(\{Hour:(?P<hour>[^}]+)\})?"
    r"(:(?P<relation>[a-z:]+)(>(?P<head>.+))?)?"
)


class Tiny:
    """The real `Language`, `Dictionary` and `Vocabulary`, over tables in a temporary folder."""

    def __init__(self, pack, wordnet, words, glossary, facts):
        self.pack, self._usual = pack, {}
        entries, verb_forms = {}, {}
        for *items, pos in (group.split() for group in words.split(";")):
            for item in map(_read, items):
                form, lemma = item["form"], item["lemma"] or item["form"]
                features = _features(item["features"] or "|Inf" * (pos == "V"))
                entries[f"{lemma} {pos} gloss\n"] = None
                form, lemma = form.partition("+")[0], lemma.partition("+")[0]
                self._usual.setdefault(form, (lemma, TAGS[pos], features))
                if pos == "V":
                    verb_forms.setdefault(form, {})[f"{lemma} {features}"] = None

        folder, lexicon = pack / "source", pack / "lexicon"
        folder.mkdir()
        lexicon.mkdir()
        (pack / "omw").symlink_to(wordnet)
        (pack / "english").symlink_to(wordnet)
        (folder / "words.txt").write_text("".join(entries), "utf-8")
        for name in ("dative_verbs", "intransitive_verbs"):
            (folder / f"{name}.txt").write_text(facts.pop(name, ""), "utf-8")
        stated = [f"{name} = {_toml(value)}\n" for name, value in facts.items()]
        (folder / "language.toml").write_text("".join(stated), "utf-8")
        build_lexicon(lexicon, folder, wordnet)
        (lexicon / "verb_forms.lmdb").unlink()
        write_table(lexicon / "verb_forms.lmdb", {f: "\t".join(c) for f, c in verb_forms.items()})

        self.language = Language(lexicon)
        self.dictionary = Dictionary(pack, Settings())
        self.vocabulary = Vocabulary(pack, self.language, self.dictionary, glossary)

    def check(self, kind, rows):
        """Hold a pass to its table, which needs a tree that it changes and one that it leaves."""
        steps = passes_for([kind], self.language, self.vocabulary, [])
        assert steps, f"state one of the facts that turn the pass on: {kind.facts}"
        table = [" ".join(row.split()).split(" => ") for row in re.split(r"\n\s*\n", rows.strip())]
        wrong = [
            f"     {before}\nwant {after}\ngot  {got}"
            for before, after in table
            if (got := self.run(steps[0], before)) != after
        ]
        if wrong:
            pytest.fail("\n\n".join([kind.__name__, *wrong]), pytrace=False)
        kinds = {after == "same" for _, after in table}
        assert kinds == {True, False}, "give a tree that changes, and a near miss that does not"

    def run(self, step, tree):
        """The tree after a pass, or `same`."""
        sentence, layout = self.sentence(tree)
        if not isinstance(step, FusedWords):
            FusedWords(self.language, self.vocabulary).run(sentence)
        for token in sentence.tokens:
            token.word.passes = 0  # Another pass's index may have seen the word.
        words = {token: token.word for token in sentence.tokens}
        before = self.written(sentence, layout, words)
        index = PassIndex([step])
        if index.called_for(sentence) & index.bits[0]:
            step.run(sentence)
        after = self.written(sentence, layout, words)
        return "same" if after == before else after

    def sentence(self, tree):
        """A tree as a `Sentence` with just the readings that are written, and its layout."""
        parse = self.parse(tree)
        columns = parse.forms, parse.lemmas, parse.tags, parse.features
        words = list(map(self.vocabulary.word, *columns))
        tokens = read_tokens(parse, words, list(map(Dep, parse.relations)), self.vocabulary)
        hours = {item["form"]: item["hour"] for item in map(_read, tree.split()) if item["hour"]}
        for token in tokens:
            if token.text in hours:
                token.value = Hour(hours[token.text])
        layout = Layout(len(tokens))
        [own] = read_typography(parse.text, tokens, layout)
        return Sentence(own, layout, tracing=True), layout

    def parse(self, tree, runners_up=None):
        """`runners_up` gives forms other labels and their gaps: `{"vino": {"NOUN|Sing": 2}}`."""
        items = [_read(item) for item in tree.split()]
        names = _names([item["form"] for item in items])
        parse = Parse("")
        for item in items:
            form = item["form"]
            parse.text += " " if parse.text and not item["joined"] else ""
            lemma, tag, features = self._reading(form, item["tag"])
            parse.add_row(
                form,
                len(parse.text),
                item["lemma"] or lemma,
                OPAQUE if tag == "OPAQUE" else tag,
                _features(item["features"]) or features,
                names.index(item["head"]) if item["head"] else -1,
                item["relation"] or ("punct" if tag == "PUNCT" else "root"),
            )
            parse.text += form
            for label, gap in reversed((runners_up or {}).get(form, {}).items()):
                other, _, features = label.partition("|")
                parse.labels.append((other, _features(features)))
                code = len(parse.labels) * GAP_STEPS + int(gap * GAP_STEPS / MOST_GAP)
                parse.runners_up[-1] = parse.runners_up[-1] * RUNNER_UP_CODES + code
        return parse

    def written(self, sentence, layout, words=None):
        """A sentence in the notation. `words` are its tokens' earlier readings."""
        forms = [token.text.replace(" ", "_") for token in sentence.tokens]
        names = dict(zip(sentence.tokens, _names(forms), strict=True))
        items = []
        for form, token in zip(forms, sentence.tokens, strict=True):
            item = form + (self.change(words.get(token, token.word), token.word) if words else "")
            item += "".join(f"{{{note}}}".replace(" ", "_") for note in _notes(token, layout))
            if token.head is not None:
                item += f":{token.relation}>{names[token.head]}"
            elif token.relation not in (Dep.ROOT, Dep.PUNCT):
                item += f":{token.relation}"
            items.append(item)
        return " ".join(items)

    @staticmethod
    def change(old, new):
        """What is new in a reading: `=lemma/TAG|Feature`."""
        lemma = new.lexeme.lemma.replace(" ", "_")
        return (
            f"={lemma}" * (new.lexeme.lemma != old.lexeme.lemma)
            + f"/{TAGS[new.pos]}" * (new.pos is not old.pos)
            + "".join(f"|{trait}" for trait in _traits(new) if trait not in _traits(old))
        )

    def _reading(self, form, tag):
        usual = self._usual.get(form) or self._usual.get(form.lower())
        if usual is None:
            usual = form, tag or self._tag_by_spelling(form), ""
        return usual if tag in (None, usual[1]) else (form, tag, "")

    def _tag_by_spelling(self, form):
        if form.lower() in self.language.contractions:
            return "ADP"
        if form in self.language.clitics:
            return "PRON"
        if form[0].isdigit() or not any(c.isalpha() for c in form):
            return "NUM" if form[0].isdigit() else "PUNCT"
        assert form[0].isupper(), f"list {form!r} in the language, or give it a /TAG"
        return "PROPN"


def _read(item):
    found = TOKEN.fullmatch(item)
    assert found, f"{item!r} is not form=lemma/TAG|Feature:relation>head"
    return found


def _features(written):
    return "|".join(sorted(FEATURES[value] for value in written.split("|") if value))


def _names(forms):
    earlier = [forms[:at].count(form) for at, form in enumerate(forms)]
    return [f"{form}#{n + 1}" if n else form for form, n in zip(forms, earlier, strict=True)]


def _traits(word):
    features = {f for f in word.morphology.features if not f.startswith(("Number", "Gender"))}
    features.add(FEATURES.get({"sg": "Sing", "pl": "Plur"}.get(word.number)))
    features.add(FEATURES.get({"m": "Masc", "f": "Fem"}.get(word.gender)))
    traits = [value for value, feature in FEATURES.items() if feature in features]
    if word.clitic:
        return [*traits, "Clitic"]
    return [*traits, word.role.name.title()] if word.role else traits


def _notes(token, layout):
    if token.sense is not None:
        yield token.sense.key
    if token.value is not None:
        yield f"{type(token.value).__name__}:{','.join(map(str, astuple(token.value)))}"
    if token.unordered:
        yield "unordered"
    for style, name in ((TITLE_CASE, "Title"), (UPPER_CASE, "UPPER")):
        if layout.styles[token.position] & style:
            yield name


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Make a language from its words and facts. Its wordnet is empty."""
    wordnet = tmp_path_factory.mktemp("wordnet")
    for name in ("glosses.lmdb", "lemmas.lmdb", "words.lmdb"):
        write_table(wordnet / name, {})

    def make(words, glossary=None, **facts):
        return Tiny(tmp_path_factory.mktemp("tiny"), wordnet, words, glossary or {}, facts)

    return make
