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
