from ghmt_dist.analysis.passes.auxiliaries import Auxiliaries, Copulas


def test_copulas(tiny):
    rows = """
    Ana:nsubj>alta es:cop>alta muy:advmod>alta alta
    => Ana:nsubj>es es muy:advmod>alta alta:pred>es

    es:aux>alta alta
    => same
    """
    language = tiny("es=ser|3 V; muy AV; alta AJ", copulas="ser")
    language.check(Copulas, rows)


def test_auxiliaries(tiny):
    rows = """
    ha:aux>visto sido:aux>visto visto
    => ha:aux:perfect>visto sido:aux:passive>visto visto

    Ana:nsubj>ver puede:aux>ver ver
    => Ana:nsubj>puede puede ver:xcomp>puede

    ha visto:xcomp>ha
    => same
    """
    language = tiny(
        "ha=haber|3 sido=ser|Part visto=ver|Part puede=poder|3 ver V",
        perfect_auxiliaries="haber",
        passive_auxiliaries="ser",
    )
    language.check(Auxiliaries, rows)
