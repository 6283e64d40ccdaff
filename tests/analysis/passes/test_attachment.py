from ghmt_dist.analysis.passes.attachment import Adjectives, CrossingLinks, FunctionWords


def test_adjectives(tiny):
    rows = """
    tasso fisso:nmod>tasso
    => tasso fisso:amod>tasso

    tasso:nsubj>è è fisso:dep>è
    => same
    """
    language = tiny("tasso N; fisso AJ; è=essere|3 V")
    language.check(Adjectives, rows)


def test_function_words(tiny):
    rows = """
    casi:advmod>la la:det>casa casa
    => casi:advmod>casa la:det>casa casa

    casa ,:dep>casa
    => casa ,:punct>casa

    casi:advmod>de de
    => same
    """
    language = tiny("la D; casi AV; de P; casa N", definite_articles="la")
    language.check(FunctionWords, rows)


def test_crossing_links(tiny):
    rows = """
    hombre:nsubj>vino vino alto:amod>hombre
    => hombre:nsubj>vino vino alto:amod>vino

    hombre:nsubj>vino alto:amod>hombre vino
    => same
    """
    language = tiny("hombre N; vino=venir|3 V; alto AJ")
    language.check(CrossingLinks, rows)
