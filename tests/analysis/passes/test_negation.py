from ghmt_dist.analysis.passes.negation import NegationPairs


def test_negation_pairs(tiny):
    rows = """
    ne:advmod>dort dort pas:advmod>dort
    => ne:advmod>dort dort

    ne:advmod>dort dort que:mark>ici ici:advmod>dort
    => dort que=seulement/ADV:advmod>dort ici:advmod>dort

    dort que:mark>ici ici:advmod>dort
    => same
    """
    language = tiny(
        "ne pas seulement AV; que C; dort=dormir|3 V; ici AV",
        negations="pas",
        half_negations="ne",
        negation_pairs={"que": "seulement"},
    )
    language.check(NegationPairs, rows)
