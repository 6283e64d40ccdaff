from ghmt_dist.analysis.passes.determiners import (
    FusedPossessives,
    InvariableNouns,
    Partitives,
    PossessiveRelatives,
    RedundantArticles,
)


def test_invariable_nouns(tiny):
    rows = """
    le:det>città città
    => le:det>città città|Plur

    2:nummod>città città
    => 2:nummod>città città|Plur

    la:det>città città
    => same
    """
    language = tiny("le|Plur la|Sing D; città|Sing N", invariable_nouns=True)
    language.check(InvariableNouns, rows)


def test_partitives(tiny):
    rows = """
    mange du:det>pain pain:obj>mange
    => mange pain:obj>mange

    mange du:case>pain pain:obl>mange
    => mange pain:obj>mange

    parle du:case>pain pain:obl>parle
    => same
    """
    language = tiny(
        "de P; le D; pain N; mange=manger|3 parle=parler|3 V",
        partitive_articles=True,
        genitive_marker="de",
        genitive_verbs="parler",
        definite_articles="le",
        contractions={"du": "de le"},
    )
    language.check(Partitives, rows)


def test_redundant_articles(tiny):
    rows = """
    la:det>casa mia:det>casa casa
    => mia:det>casa casa

    la:det>1992 1992
    => 1992

    casa la:det>bella più:advmod>bella bella:appos>casa
    => casa più:advmod>bella bella:amod>casa

    la:det>casa casa
    => same
    """
    language = tiny(
        "la mia D; casa N; più AV; bella AJ",
        redundant_articles=True,
        definite_articles="la",
        possessives="mia",
        comparatives="più",
    )
    language.check(RedundantArticles, rows)


def test_fused_possessives(tiny):
    rows = """
    o:det>livro livro dele/PRON:nmod>livro
    => o=dele:det>livro livro

    um:det>livro livro dele/PRON:nmod>livro
    => same
    """
    language = tiny(
        "o um dele D; de P; ele PRO; livro N",
        fused_possessives="dele",
        definite_articles="o",
        contractions={"dele": "de ele"},
    )
    language.check(FusedPossessives, rows)


def test_possessive_relatives(tiny):
    rows = """
    dont:obl>dort la:det>fille fille:nsubj>dort dort
    => dont/DET|Relative:det>fille fille:nsubj>dort dort

    dont:nmod>fille la:det>fille fille
    => dont/ADP:case>fille la:det>fille fille

    dont:obl>dort il:nsubj>dort dort
    => same
    """
    language = tiny(
        "dont il PRO; la D; fille N; dort=dormir|3 V",
        possessive_relatives="dont",
        definite_articles="la",
    )
    language.check(PossessiveRelatives, rows)
