from ghmt_dist.analysis.passes.connectives import Correlatives, ParticipialMarkers


def test_correlatives(tiny):
    rows = """
    ni:advmod>pan pan ni:cc>sal sal:conj>pan
    => ni{ni+first}:cc>pan pan ni{ni+second}:cc>sal sal:conj>pan

    ni:cc>sabe sabe
    => ni/ADV:advmod>sabe sabe

    no:advmod>pan pan ni:cc>sal sal:conj>pan
    => same
    """
    language = tiny(
        "ni ni+first ni+second CC; ni no AV; pan sal N; sabe=saber|3 V",
        correlatives={"ni": "ni"},
        negations="no",
    )
    language.check(Correlatives, rows)


def test_participial_markers(tiny):
    rows = """
    todo , incluida:amod>todo ley:nsubj>incluida
    => todo , incluida/ADP:case>ley ley:obl>todo

    ley incluida:amod>ley todo:dep>ley
    => same
    """
    language = tiny("incluida AJ; incluida P; todo PRO; ley N", participial_markers="incluida")
    language.check(ParticipialMarkers, rows)
