from ghmt_dist.analysis.passes.verb_groups import (
    LooseAuxiliaries,
    Participles,
    PeriphrasticPast,
    PersonalInfinitives,
    VerbChains,
    VerbClusters,
)


def test_loose_auxiliaries(tiny):
    rows = """
    a déjà:advmod>fini fini:xcomp>a
    => a:aux>fini déjà:advmod>fini fini

    a travail:obj>a fini:acl>travail
    => same
    """
    language = tiny("a=avoir|3 fini=finir|Part V; déjà AV; travail N", perfect_auxiliaries="avoir")
    language.check(LooseAuxiliaries, rows)


def test_participles(tiny):
    rows = """
    cerrado por:case>Ana Ana:obl>cerrado
    => cerrado=cerrar/VERB|Part por:case>Ana Ana:obl>cerrado

    cerrado en:case>Lugo Lugo:obl>cerrado
    => same
    """
    language = tiny("cerrado AJ; cerrado=cerrar|Part V; por por+passive en P")
    language.check(Participles, rows)


def test_periphrastic_past(tiny):
    rows = """
    va:aux>dir dir
    => dir|3|Sing|Past

    va a:mark>dir dir:xcomp>va
    => same
    """
    language = tiny("va=anar|3|Sing dir V; a P", past_auxiliaries="anar")
    language.check(PeriphrasticPast, rows)


def test_verb_chains(tiny):
    rows = """
    isso:nsubj>levar pode levar:obj>pode
    => isso:nsubj>pode pode levar:xcomp>pode

    isso:nsubj>levar pode:aux>levar levar
    => same
    """
    language = tiny("isso PRO; pode=poder|3 levar V", first_word_heads=True, climbing_verbs="poder")
    language.check(VerbChains, rows)


def test_personal_infinitives(tiny):
    rows = """
    quando:mark>chegar ele:nsubj>chegar chegar
    => quando:mark>chegar ele:nsubj>chegar chegar|3|Sing|Pres

    para:mark>chegar chegar
    => same
    """
    language = tiny("quando C; para P; ele PRO; chegar V", personal_infinitives=True)
    language.check(PersonalInfinitives, rows)


def test_verb_clusters(tiny):
    rows = """
    hat:aux>kommen kommen müssen:aux>kommen
    => hat:aux>kommen kommen müssen|Part:aux>kommen

    er:nsubj>hat hat gesehen:xcomp>hat
    => er:nsubj>gesehen hat:aux>gesehen gesehen

    er:nsubj>gesehen hat:aux>gesehen gesehen
    => same
    """
    language = tiny(
        "er PRO; hat=haben|3|Sing kommen müssen gesehen=sehen|Part V",
        verb_final=True,
        perfect_auxiliaries="haben",
    )
    language.check(VerbClusters, rows)
