from ghmt_dist.analysis.passes.numbers import (
    Centuries,
    DateArticles,
    Dates,
    Hours,
    Identifiers,
    NumberPhrases,
)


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


def test_dates(tiny):
    rows = """
    3 de:case>mayo mayo:nmod>3 de:case>2010 2010:nmod>mayo
    => 3_de_mayo_de_2010=mayo/PROPN{Date:3,5,2010}

    300 de:case>mayo mayo:nmod>300
    => same
    """
    language = tiny("mayo N; de P", months="a b c d mayo f g h i j k l", date_links="de")
    language.check(Dates, rows)


def test_hours(tiny):
    rows = """
    a:case>horas las:det>horas 10.30:nummod>horas horas
    => a:case>las_10.30_horas las_10.30_horas{Hour:10.30}

    a:case>horas las:det>horas 24:nummod>horas horas
    => same

    de:case>10 las:det>10 10
    => same
    """
    language = tiny(
        "a a+hour de P; las|Fem|Plur D; horas=hora N", hour_nouns="hora", definite_articles="las"
    )
    language.check(Hours, rows)


def test_centuries(tiny):
    rows = """
    siglo XIX:flat>siglo
    => siglo XIX/ADJ{Ordinal:19}:amod>siglo

    tomo XIX:flat>tomo
    => same
    """
    language = tiny("siglo tomo N", century_nouns="siglo")
    language.check(Centuries, rows)


def test_date_articles(tiny):
    rows = """
    el:det>1992 1992
    => el=en/ADP:case>1992 1992:obl

    en:case>1992 el:det>1992 1992
    => en:case>1992 1992

    el:det>soldat 1992:nummod>soldat soldat
    => same
    """
    language = tiny(
        "el D; en P; dia soldat N", date_nouns="dia", definite_articles="el", year_marker="en"
    )
    language.check(DateArticles, rows)
