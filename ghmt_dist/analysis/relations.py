"""Universal Dependencies' relations, and the few that passes add."""

from enum import StrEnum
from typing import Final


class Dep(StrEnum):
    ROOT = "root"
    NSUBJ = "nsubj"
    CSUBJ = "csubj"
    OBJ = "obj"
    IOBJ = "iobj"
    CCOMP = "ccomp"
    XCOMP = "xcomp"
    OBL = "obl"
    EXPL = "expl"
    ADVCL = "advcl"
    ADVMOD = "advmod"
    AUX = "aux"
    COP = "cop"
    MARK = "mark"
    NMOD = "nmod"
    APPOS = "appos"
    NUMMOD = "nummod"
    ACL = "acl"
    AMOD = "amod"
    DET = "det"
    CASE = "case"
    CONJ = "conj"
    CC = "cc"
    FIXED = "fixed"
    FLAT = "flat"
    COMPOUND = "compound"
    PARTICLE = "compound:prt"
    PARATAXIS = "parataxis"
    PUNCT = "punct"
    DEP = "dep"
    VOCATIVE = "vocative"
    OTHER = "other"  # any relation that no pass tells from the rest: `discourse`, `list`, …

    PREDICATE = "pred"  # of a copula that heads its clause
    GENITIVE = "nmod:gen"  # a possessor that only its case marks
    CASED = "obl:case"  # a phrase whose case stands for its marker
    DURATION = "obl:duration"  # a length of time that no preposition marks
    GOVERNED = "mark:gov"  # a preposition that the verb above governs, outside its clause
    BRACKETED = "bracketed"
    # Auxiliaries that are no more than a feature of their verb.
    PERFECT = "aux:perfect"
    PROGRESSIVE = "aux:progressive"
    PASSIVE = "aux:passive"
    FUTURE = "aux:future"


TENSE_AUXILIARIES: Final = frozenset([Dep.PERFECT, Dep.PROGRESSIVE, Dep.PASSIVE, Dep.FUTURE])
#: The relations of words that take no dependents.
FUNCTION_WORDS: Final = frozenset(
    [Dep.CASE, Dep.MARK, Dep.CC, Dep.AUX, Dep.COP, Dep.PUNCT, Dep.EXPL]
)
_BY_LABEL: Final = {dep.value: dep for dep in Dep if ":" not in dep.value} | {
    "compound:prt": Dep.PARTICLE,
    "expl:subj": Dep.NSUBJ,
}


def read_relation(label: str) -> Dep:
    """A parser's label, less any subtype that does not matter."""
    return _BY_LABEL.get(label) or _BY_LABEL.get(label.partition(":")[0], Dep.OTHER)
