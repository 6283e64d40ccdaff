from ghmt_dist.analysis.passes.punctuation import Brackets, Colons, PunctuationMarks


def test_colons(tiny):
    rows = """
    vino ; Ana:conj>vino
    => vino ; Ana:conj

    vino ( ; Ana:conj>vino )
    => same
    """
    language = tiny("vino=venir|3 V")
    language.check(Colons, rows)


def test_brackets(tiny):
    rows = """
    ley:nsubj>rige ( 1990:obl>rige ) rige
    => ley:nsubj>rige (:bracketed>1990 1990:bracketed>ley ):bracketed>1990 rige

    ley:nsubj>rige ( 1990:obl>rige ] rige
    => same
    """
    language = tiny("ley N; rige=regir|3 V")
    language.check(Brackets, rows)


def test_punctuation_marks(tiny):
    rows = """
    vino Ana:nsubj>vino ,:punct>Ana fue:conj>vino .:punct>fue
    => vino Ana:nsubj>vino ,:punct>vino fue:conj>vino .

    Ana ,:punct>Ana Juan:conj>Ana
    => same
    """
    language = tiny("vino=venir|3 fue=ir|3 V")
    language.check(PunctuationMarks, rows)
