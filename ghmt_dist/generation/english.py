"""What the grammar knows of an English gloss: its head word, its classes and its inflections.

This is the thesis's normalisation: a gloss of several words is opened up, so that the right one
of them inflects (*points of view*, *gave up*).
"""

import re
from enum import StrEnum
from pathlib import Path
from typing import Final

from ghmt_dist.generation.grammar.article_odds import UNSEEN, ArticleOdds, ArticleTable
from ghmt_dist.ranking.forest import Words
from ghmt_dist.shipped import LEXICONS, read_rows
from ghmt_dist.tables import Table
from ghmt_dist.text.characters import lowered
from ghmt_dist.tree import Gloss, Node, Note, Pos

_NO_CLASSES: Final[frozenset[str]] = frozenset()
_PEOPLE: Final = re.compile(r"[A-Z][a-z]+(?:ese|ish|nch|tch|iss)")  # the Chinese, the Dutch
_DECADE: Final = re.compile(r"\d+0s")
#: The endings of diseases.
_UNCOUNTED: Final = ("itis", "emia", "phobia", "rrhea", "iasis")
_CONSONANT_Y: Final = re.compile(r"(?<=[^aeiou])y$")


class Form(StrEnum):
    BASE = "base"
    FIRST = "first"  # am
    THIRD = "third"
    PRESENT = "present"  # are
    PAST = "past"
    PAST_PLURAL = "past plural"  # were
    PARTICIPLE = "participle"
    GERUND = "gerund"
    REST = "rest"  # what follows *be* in *be able*
    PLURAL = "plural"
    TITLE = "title"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


_BE: Final = {Form.FIRST: "am", Form.PRESENT: "are", Form.PAST_PLURAL: "were"}
# Where each form stands in the inflection table's record, and its regular ending.
_INFLECTIONS: Final = {
    Form.THIRD: ("V", 0, "s"),
    Form.PAST: ("V", 1, "ed"),
    Form.PAST_PLURAL: ("V", 1, "ed"),
    Form.PARTICIPLE: ("V", 2, "ed"),
    Form.GERUND: ("V", 3, "ing"),
    Form.PLURAL: ("N", 0, "s"),
}


class Lemma(Note):
    def __init__(
        self, author: object, text: str, words: list[str], head: int, classes: frozenset[str]
    ) -> None:
        super().__init__(author)
        #: Without the article of a name such as *the Netherlands*.
        self.text: Final = text
        #: The word that inflects, and its number among the words.
        self.head: Final = words[head]
        self.head_at: Final = head
        #: From lexicons/en, and for a noun its WordNet class: `person`, `location`, `body`, …
        self.classes: Final = classes
        #: The forms that have been asked for, the latest first.
        self.forms: _Inflection | None = None
        self.article_odds: ArticleOdds | None = None


class _Inflection(Words):
    def __init__(self, text: str, gloss: Gloss, form: Form, earlier: "_Inflection | None") -> None:
        super().__init__(text, gloss.features, gloss.pos is Pos.OPAQUE)
        self.form: Final = form
        self.earlier: Final = earlier


class English:
    def __init__(self, pack: Path) -> None:
        self._inflections: Final = Table(pack / "english" / "inflections.lmdb")
        self._noun_classes: Final = Table(pack / "english" / "nouns.lmdb")
        self._articles: Final = ArticleTable(pack)
        self._author: Final = object()
        #: Each set of classes once, as there are far fewer sets than glosses.
        self._class_sets: Final[dict[frozenset[str], frozenset[str]]] = {}
        self._classes: Final[dict[str, frozenset[str]]] = {}
        self._members: Final[dict[str, list[str]]] = {}
        # The grammar names these classes, so they come with its code and not with a pack.
        for path in sorted((LEXICONS / "en").glob("*.txt")):
            for _, fields in read_rows(path):
                members = [field.replace("_", " ") for field in fields[1:]]
                self._members.setdefault(fields[0], []).extend(members)
                for word in members:
                    self._classes[word] = self._classes.get(word, _NO_CLASSES) | {fields[0]}
        self._prepositions: Final = frozenset(self.members("preposition"))

    def members(self, name: str) -> list[str]:
        return self._members[name]

    def lemma(self, gloss: Gloss) -> Lemma:
        lemma = gloss.grammar
        if not isinstance(lemma, Lemma) or lemma.author is not self._author:
            lemma = gloss.grammar = self._analyse(gloss)
        return lemma

    def classes(self, node: Node) -> frozenset[str]:
        """The classes of the node's likeliest gloss."""
        return self.lemma(node.glosses[0]).classes if node.glosses else _NO_CLASSES

    def inflect(self, gloss: Gloss, form: Form) -> Words:
        lemma = self.lemma(gloss)
        known = lemma.forms
        while known is not None:
            if known.form is form:
                return known
            known = known.earlier
        is_kept = gloss.pos is Pos.OPAQUE or not gloss.text
        text = gloss.text if is_kept else self._inflected(gloss, lemma, form)
        known = lemma.forms = _Inflection(text, gloss, form, lemma.forms)
        return known

    def article_odds(self, noun: Node) -> ArticleOdds:
        if noun.pos is not Pos.NOUN or not noun.glosses:
            return UNSEEN
        lemma = self.lemma(noun.glosses[0])
        if lemma.article_odds is None:
            lemma.article_odds = self._articles.odds(lemma.head)
        return lemma.article_odds

    def _analyse(self, gloss: Gloss) -> Lemma:
        text, pos = gloss.text, gloss.pos
        words = text.split(" ") if " " in text else [text]
        if pos is Pos.OPAQUE:
            return Lemma(self._author, text, words, 0, _NO_CLASSES)
        own: list[str] = []
        nominal = pos is Pos.NOUN or pos is Pos.NAME
        if nominal and len(words) > 1 and words[0] == "the":
            text, words = text.removeprefix("the "), words[1:]
            own.append("takes_the")
        head = self._head(words, pos)
        head_word = lowered(words[head])
        classes = self._classes.get(lowered(text))
        if classes is None:
            inherits = nominal or len(words) == 1
            classes = self._classes.get(head_word, _NO_CLASSES) if inherits else _NO_CLASSES
        if pos is Pos.NOUN:
            own.append("wordnet_" + self._noun_classes.get(head_word))
            own.extend(["mass"] if head_word.endswith(_UNCOUNTED) else [])
        if pos is Pos.NOUN and head_word.endswith("0s") and _DECADE.fullmatch(head_word):
            own.append("plural")
        if nominal and "singular" not in classes and self._is_plural(head_word.rpartition("-")[2]):
            own.append("plural")
        ends_like_plural = pos is Pos.NOUN and "singular" in classes
        if ends_like_plural and self._inflections.get(f"{head_word} N") == f"{head_word}es":
            classes = classes - {"singular"}  # *gases* is plural, as *physics* never is
        if pos is Pos.NAME and len(words) > 1 and self._is_date(words):
            own.append("date" if any(len(word.rstrip(",")) <= 2 for word in words) else "month")
        if pos is Pos.VERB or pos is Pos.AUXILIARY:
            own.extend(self._verb_classes(words))
        if own:
            classes = classes.union(own)
            classes = self._class_sets.setdefault(classes, classes)
        return Lemma(self._author, text, words, head, classes)

    def _head(self, words: list[str], pos: Pos) -> int:
        if pos is Pos.VERB or pos is Pos.AUXILIARY:
            leads = len(words) > 1 and "medial" in self._classes.get(words[0], _NO_CLASSES)
            return int(leads or (len(words) > 1 and words[0] in ("there", "not")))
        for index in range(1, len(words)):
            if words[index] in self._prepositions:
                return index - 1
        return len(words) - 1

    def _verb_classes(self, words: list[str]) -> list[str]:
        classes: list[str] = []
        if words[0] == "be" or words[0] == "there":
            classes.append("be" if words[0] == "be" else "existential")
        if len(words) > 1 and words[0] != "be":
            if words[-1] == "to":
                classes.append("ends_in_to")
            elif "separable_particle" in self._classes.get(words[-1], _NO_CLASSES):
                classes.extend(["separable"] if len(words) == 2 else [])
            elif words[1] == "into" or (len(words) == 2 and words[1].endswith("ly")):
                # *Take it into account*, *take it seriously*.
                classes.extend(["separable"] if words[-1] != "into" else [])
        if len(words) > 1 and words[-1] in self._prepositions:
            classes.append("ends_in_preposition")
        gives = "ditransitive" in self._classes.get(words[0], _NO_CLASSES)
        if len(words) > 2 and words[1] in ("a", "an", "the"):
            is_full = not gives and words[-1] not in self._prepositions
            classes.extend(["holds_object"] if gives else ["takes_no_object"] if is_full else [])
        if "oneself" in words or "one's" in words:
            classes.append("agrees")
        return classes

    def _is_date(self, words: list[str]) -> bool:
        has_month = any("month" in self._classes.get(w.lower(), _NO_CLASSES) for w in words)
        return has_month and any(word[0].isdigit() for word in words)

    def _is_plural(self, noun: str) -> bool:
        if not noun.endswith("s") or noun.endswith(("ss", "us", "is")):
            return False
        stems = (noun[:-1], noun[:-2], noun[:-3] + "y", noun[:-3] + "f", noun[:-3] + "fe")
        if len(noun) > 4 and self._inflections.get(noun[:-1] + " N"):
            return True  # even if that noun has another plural too: *peoples*
        return any(self._inflections.get(stem + " N") == noun for stem in stems)

    def _inflected(self, gloss: Gloss, lemma: Lemma, form: Form) -> str:
        if form is Form.BASE:
            return lemma.text
        words, classes = lemma.text.split(" "), lemma.classes
        if form is Form.REST:
            return " ".join(words[lemma.head_at + 1 :])
        if form is Form.TITLE:
            return " ".join([w if w in self._prepositions else w[0].upper() + w[1:] for w in words])
        if form is Form.COMPARATIVE or form is Form.SUPERLATIVE:
            return self._compared(gloss, lemma, form is Form.SUPERLATIVE)
        if form is not Form.PLURAL or not (
            "plural" in classes or "mass" in classes or _PEOPLE.fullmatch(words[-1])
        ):
            words[lemma.head_at] = self._inflected_word(lemma.head, form)
        return " ".join(words)

    def _inflected_word(self, word: str, form: Form) -> str:
        if word == "be" and form in _BE:
            return _BE[form]
        if form not in _INFLECTIONS or not word[-1].isalpha():
            return word
        pos, index, ending = _INFLECTIONS[form]
        record = self._inflections.get(f"{word.lower()} {pos}")
        if pos == "V" and "modal" in self._classes.get(word, _NO_CLASSES):
            return word
        if not record and pos == "N" and word.endswith("ed"):
            return word  # *the injured*
        if not record or word.isupper():
            return _regular(word, ending)
        inflected = record.split(" ")[index]
        return inflected if word.islower() else word[0] + inflected[1:]

    def _compared(self, gloss: Gloss, lemma: Lemma, superlative: bool) -> str:
        text = gloss.text
        record = self._inflections.get(f"{text} {gloss.pos}")
        if record:
            return record.split(" ")[superlative]
        if "compared" in lemma.classes:
            return text
        return f"most {text}" if superlative else f"more {text}"


def _regular(word: str, ending: str) -> str:
    if ending == "ing":
        return (word[:-1] if word.endswith("e") and not word.endswith("ee") else word) + ending
    if word.isupper():
        return word + ending
    stem = _CONSONANT_Y.sub("ie", word)
    if ending == "ed":
        return stem + ("d" if stem.endswith("e") else ending)
    return stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else ending)
