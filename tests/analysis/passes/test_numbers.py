from ghmt_dist.analysis.passes.numbers import Identifiers, NumberPhrases


def test_number_phrases(tiny):
    rows = """
    años 60:nummod>años
    => años_60=años_60|Sing{NumberPhrase:0,años_60}

    años 61:nummod>años
    => same
    """
    language = tiny("años=año N", number_phrases=[["años ([2-9]0)", "N", r"\1s"]])
    language.check(NumberPhrases, rows)


def test_identifiers(tiny):
    rows = """
    artículo 1.255:nummod>artículo
    => artículo 1.255{Identifier:1.255}:nummod>artículo

    total 1.255:nummod>total
    => same

    artículo 1.255:nummod>euros euros:appos>artículo
    => same
    """
    language = tiny("artículo total euros=euro|Plur N", identifier_nouns="artículo")
    language.check(Identifiers, rows)


def test_a_time_of_day_loses_its_article(tiny):
    rows = """
    las:det>9h30 9h30/NUM
    => 9h30|Sing{NumberPhrase:0,9h30}

    las:det>930 930
    => same
    """
    language = tiny(
        "las D", definite_articles="las", number_phrases=[[r"(\d)h(\d\d)", "NUM", r"\1:\2"]]
    )
    language.check(NumberPhrases, rows)
