from ghmt_dist.analysis.passes.quantities import CountedNouns, Halves, Numerals, Ordinals, Ranges


def test_numerals(tiny):
    rows = """
    ciento:nummod>casas cinco:flat>ciento casas
    => ciento_cinco{Numeral:['ciento',_'cinco']}:nummod>casas casas

    cinco:nummod>casas casas
    => same

    100 5:flat>100
    => same
    """
    language = tiny(
        "ciento cinco NUM; casas=casa N",
    )
    language.check(Numerals, rows)


def test_ordinals(tiny):
    rows = """
    5to/OPAQUE grado:appos>5to
    => 5to/ADJ{Ordinal:5}:amod>grado grado

    5kg/OPAQUE grado:appos>5kg
    => same
    """
    language = tiny("grado N", ordinal_endings="to")
    language.check(Ordinals, rows)


def test_halves(tiny):
    rows = """
    media:amod>hora hora
    => media/DET{media+amount}:det>hora hora

    tres:nummod>horas horas y:cc>media media:conj>horas
    => tres:nummod>horas horas y_media/ADV{media+amount}:advmod>tres

    la:det>hora media:amod>hora hora
    => same

    hora media:amod>hora
    => same
    """
    language = tiny(
        "media AJ; media+amount la D; media+amount AV; hora horas=hora|Plur N; tres NUM; y CC",
        halves="media",
        minutes_past="y",
    )
    language.check(Halves, rows)


def test_counted_nouns(tiny):
    rows = """
    25:nummod>soles soles
    => 25:nummod>soles soles{sol+counted}

    2:nummod>millones millones de:case>soles soles:nmod>millones
    => 2:nummod>millones millones de:case>soles soles{sol+counted}:nmod>millones

    los:det>soles soles
    => same

    1:nummod>sol sol
    => same
    """
    language = tiny(
        "sol soles=sol+counted|Plur millones=millón|Plur N; los D; de P", genitive_marker="de"
    )
    language.check(CountedNouns, rows)


def test_ranges(tiny):
    rows = """
    de:case>18 18 a:case>22 22:nmod>18
    => de{de+first}:case>18 18 a{a+second}:case>22 22:nmod>18

    de:case>18 18 a:case>Ana Ana:nmod>18
    => same
    """
    tiny("de de+first a a+second P", dative_marker="a").check(Ranges, rows)
