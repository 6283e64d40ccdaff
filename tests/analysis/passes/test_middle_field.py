from ghmt_dist.analysis.passes.middle_field import MiddleField


def test_middle_field(tiny):
    rows = """
    er:nsubj>gelesen hat:aux>gelesen buch:obj>gelesen gelesen
    => er:nsubj>gelesen hat:aux>gelesen buch{unordered}:obj>gelesen gelesen

    buch:obj>gelesen hat:aux>gelesen er:nsubj>gelesen gelesen
    => same

    meter:obl>lang lang
    => same
    """
    language = tiny(
        "hat=haben|3 gelesen=lesen|Part V; er PRO; buch meter N; lang AJ", verb_final=True
    )
    language.check(MiddleField, rows)
