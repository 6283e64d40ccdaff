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


def test_correlatives_after_a_verb(tiny):
    rows = """
    come ni:cc>pan pan:conj>come ni:cc>sal sal:conj>pan
    => come ni{ni+first}:cc>pan pan:obj>come ni{ni+second}:cc>sal sal:conj>pan

    agua ni:cc>pan pan:conj>agua ni:cc>sal sal:conj>agua
    => same
    """
    language = tiny(
        "ni ni+first ni+second CC; agua pan sal N; come=comer|3 V", correlatives={"ni": "ni"}
    )
    language.check(Correlatives, rows)


def test_correlatives_with_either_of_two_partners(tiny):
    rows = """
    sia:cc>pane pane che:cc>sale sale:conj>pane
    => sia{sia+first}:cc>pane pane che{che+second}:cc>sale sale:conj>pane

    sia:cc>pane pane sia:cc>sale sale:conj>pane
    => sia{sia+first}:cc>pane pane sia{sia+second}:cc>sale sale:conj>pane

    sia:cc>pane pane e:cc>sale sale:conj>pane
    => same
    """
    language = tiny(
        "sia sia+first sia+second che che+second e CC; pane sale N", correlatives={"sia": "che sia"}
    )
    language.check(Correlatives, rows)
