from ghmt_dist.analysis.passes.attachment import (
    Adjectives,
    CrossingLinks,
    DoubledDatives,
    FunctionWords,
    Vocatives,
)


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


def test_doubled_datives(tiny):
    rows = """
    les:iobj>di di plan:obj>di a:case>socios socios:nmod>plan
    => les:iobj>di di plan:obj>di a:case>socios socios:iobj>di

    les:iobj>di di acceso:obj>di a:case>casa casa:nmod>acceso
    => same

    di plan:obj>di a:case>socios socios:nmod>plan
    => same
    """
    language = tiny(
        "di=dar|1 V; plan acceso casa|Sing socios=socio|Plur N; a P",
        dative_marker="a",
        clitics={"les": "Case=Dat|Number=Plur"},
    )
    language.check(DoubledDatives, rows)


def test_vocatives(tiny):
    rows = """
    señora:nsubj>llega , llega
    => señora{señora+vocative}:vocative>llega , llega

    llega , señora:obj>llega
    => llega , señora{señora+vocative}:vocative>llega

    señora:nsubj>llega Ruiz:flat>señora , vecina:appos>señora , llega
    => same

    señora:nsubj>llega llega
    => same
    """
    language = tiny("señora señora+vocative vecina N; llega=llegar|3 V", titles="señora")
    language.check(Vocatives, rows)
