from ghmt_dist.analysis.passes.negation import (
    EmptyNegations,
    NegationPairs,
    NegativeAdverbs,
    Restrictions,
    StrayNegations,
)


def test_negation_pairs(tiny):
    rows = """
    ne:advmod>dort dort pas:advmod>dort
    => ne:advmod>dort dort

    ne:advmod>dort dort que:mark>ici ici:advmod>dort
    => dort que=seulement/ADV:advmod>dort ici:advmod>dort

    dort que:mark>ici ici:advmod>dort
    => same
    """
    language = tiny(
        "ne pas seulement AV; que C; dort=dormir|3 V; ici AV",
        negations="pas",
        half_negations="ne",
        negation_pairs={"que": "seulement"},
    )
    language.check(NegationPairs, rows)


def test_empty_negations(tiny):
    rows = """
    hasta_que:mark>venga no:advmod>venga venga
    => hasta_que:mark>venga venga

    aunque:mark>venga no:advmod>venga venga
    => same
    """
    language = tiny(
        "hasta_que aunque C; no AV; venga=venir|3|Sub V",
        empty_negation_markers="hasta_que",
        negations="no",
    )
    language.check(EmptyNegations, rows)


def test_restrictions(tiny):
    rows = """
    no:advmod>compré compré más:obj>compré que:mark>tres tres:nmod>más
    => compré más=solo:advmod>compré tres:obj>compré

    no:advmod>compré compré más:obj>compré que:mark>Ana Ana:nmod>más
    => same

    compré más:obj>compré que:mark>tres tres:nmod>más
    => same
    """
    language = tiny(
        "no más solo AV; compré=comprar|1 V; que C; tres NUM",
        restrictives={"más": "solo"},
        negations="no",
        complementisers="que",
    )
    language.check(Restrictions, rows)


def test_stray_negations(tiny):
    rows = """
    fumar:csubj>ayuda no:advmod>fumar ayuda
    => fumar:csubj>ayuda no:advmod>ayuda ayuda

    no:advmod>fumar fumar:csubj>ayuda ayuda
    => same
    """
    tiny("no AV; fumar ayuda=ayudar|3 V", negations="no").check(StrayNegations, rows)


def test_negative_adverbs(tiny):
    rows = """
    Ana:nsubj>gusta gusta nada:obj>gusta
    => Ana:nsubj>gusta gusta nada/ADV:advmod>gusta

    Ana:nsubj>come come nada:obj>come
    => same
    """
    words = "nada PRO; nada AV; gusta=gustar|3 come=comer|3 V"
    tiny(words, negative_words="nada", dative_verbs="gustar").check(NegativeAdverbs, rows)
