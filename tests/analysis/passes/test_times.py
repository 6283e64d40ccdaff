from ghmt_dist.analysis.passes.times import Centuries, DateArticles, Dates, HourMinutes, Hours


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


def test_hours_after_a_copula(tiny):
    rows = """
    son:cop>tres las:det>tres tres
    => son:cop>las_tres las_tres{Hour:tres}

    ellas:nsubj>tres son:cop>tres las:det>tres tres mejores:amod>tres
    => same
    """
    language = tiny(
        "son=ser|3 V; las|Fem|Plur D; tres NUM; ellas PRO; mejores AJ",
        hour_nouns="hora",
        definite_articles="las",
        copulas="ser",
    )
    language.check(Hours, rows)


def test_bare_hours(tiny):
    rows = """
    à:case>heures huit:nummod>heures heures
    => à:case>huit_heures huit_heures{Hour:huit}

    à:case>heures huit:nummod>heures heures de:case>Paris Paris:nmod>heures
    => same

    pendant:case>heures huit:nummod>heures heures
    => same
    """
    language = tiny(
        "à de pendant P; huit NUM; heures=heure N",
        hour_nouns="heure",
        bare_hours=True,
        dative_marker="à",
        genitive_marker="de",
    )
    language.check(Hours, rows)


def test_hour_minutes(tiny):
    rows = """
    seis{Hour:seis} menos:cc>cuarto cuarto:conj>seis
    => seis_menos_cuarto{Minutes:seis,15,True}

    seis{Hour:seis} y:cc>media media:conj>seis
    => seis_y_media{Minutes:seis,30,False}

    seis{Hour:seis} y:cc>diez diez:conj>seis
    => seis_y_diez{Minutes:seis,diez,False}

    seis{Hour:seis} y:cc>Ana Ana:conj>seis
    => same

    seis y:cc>diez diez:conj>seis
    => same
    """
    language = tiny(
        "seis diez NUM; y CC; menos AV; cuarto N; media AJ",
        minutes_past="y",
        minutes_to="menos",
        halves="media",
        quarters="cuarto",
    )
    language.check(HourMinutes, rows)


def test_centuries_with_an_ending_or_in_lower_case(tiny):
    rows = """
    XIXe:nmod>siècle siècle
    => XIXe/ADJ{Ordinal:19}:amod>siècle siècle

    siècle xx/NOUN:flat>siècle
    => siècle xx/ADJ{Ordinal:20}:amod>siècle

    siècle vi:acl>siècle
    => same
    """
    language = tiny("siècle N; vi=ver|1 V", century_nouns="siècle", ordinal_endings="e")
    language.check(Centuries, rows)
