from ghmt_dist.analysis.passes.names import (
    CapitalisedWords,
    GenitiveNames,
    NameArticles,
    WholeNames,
)


def test_genitive_names(tiny):
    rows = """
    Peters|Gen:nmod>haus haus
    => Peter=Peter:nmod>haus haus

    Hans:nmod>haus haus
    => same
    """
    language = tiny("haus N", genitive_ending="s")
    language.check(GenitiveNames, rows)


def test_capitalised_words(tiny):
    rows = """
    el:det>Consejo Consejo/PROPN
    => el:det>Consejo Consejo=consejo/NOUN{Title}

    vino Rosa:nsubj>vino
    => vino Rosa=Rosa/PROPN:nsubj>vino

    vino Rosa/PROPN:nsubj>vino
    => same
    """
    language = tiny("el D; consejo rosa N; vino=venir|3 V", personal_names="rosa")
    language.check(CapitalisedWords, rows)


def test_whole_names(tiny):
    rows = """
    Juan de:case>Cruz la:det>Cruz Cruz:flat>Juan
    => Juan_de_la_Cruz=Juan_de_la_Cruz

    Ana Ruiz:flat>Ana
    => Ana_Ruiz=Ana_Ruiz|Fem

    Juan de:case>Lugo Lugo:nmod>Juan
    => same

    Juan y:cc>Pedro Pedro:conj>Juan
    => same
    """
    language = tiny(
        "de P; la D; y CC", genitive_marker="de", definite_articles="la", feminine_names="Ana"
    )
    language.check(WholeNames, rows)


def test_name_articles(tiny):
    rows = """
    la:det>Maria Maria
    => Maria

    en:case>Joan Joan:obl>ve ve
    => Joan:nsubj>ve ve

    la:det>ONU ONU
    => same
    """
    language = tiny(
        "la D; en P; ve=venir|3 V",
        name_articles=True,
        definite_articles="la",
        personal_articles="en",
    )
    language.check(NameArticles, rows)
