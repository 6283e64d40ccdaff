from ghmt_dist.analysis.passes.expressions import Expressions


def test_expressions(tiny):
    rows = """
    sin:case>embargo embargo:obl>tiene tiene
    => sin_embargo=sin_embargo/ADV:advmod>tiene tiene

    dentro:advmod>tiene de:case>casa casa:nmod>dentro tiene
    => dentro_de=dentro_de/ADP:case>casa casa:obl>tiene tiene

    tiene razón:obj>tiene
    => tiene_razón=tener_razón

    tiene razón:obj>tiene clara:amod>razón
    => same
    """
    language = tiny(
        "sin de dentro_de P; dentro sin_embargo AV; "
        "embargo casa razón N; tiene=tener|3 tener_razón V; clara AJ"
    )
    language.check(Expressions, rows)


def test_an_adjective_in_a_series_is_no_part_of_a_term(tiny):
    rows = """
    política fiscal:amod>política
    => política_fiscal=política_fiscal|Sing

    política fiscal:amod>política y:cc>social social:conj>fiscal
    => same
    """
    language = tiny(
        "política política_fiscal N; fiscal social AJ; y CC",
    )
    language.check(Expressions, rows)


def test_a_wish_stands_alone(tiny):
    rows = """
    Que:mark>aproveche aproveche
    => Que_aproveche=que_aproveche/INTJ:advmod

    espero que:mark>aproveche aproveche:ccomp>espero
    => same
    """
    language = tiny(
        "que C; espero=esperar|1 aproveche=aprovechar|3|Sub V; que_aproveche I",
        complementisers="que",
    )
    language.check(Expressions, rows)
