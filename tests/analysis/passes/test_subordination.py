from ghmt_dist.analysis.passes.subordination import (
    AnnouncedClauses,
    ClauseCommas,
    Complementisers,
    DistantRelatives,
    InfinitiveConditions,
    Requests,
)


def test_announced_clauses(tiny):
    rows = """
    sorgt dafür:advmod>sorgt , kommt:ccomp>sorgt
    => sorgt dafür=für/ADP:mark:gov>kommt , kommt:ccomp>sorgt

    hilft dafür:advmod>hilft , kommt:ccomp>dafür
    => hilft , kommt:ccomp>hilft

    sorgt dafür:advmod>sorgt Anna:nsubj>sorgt , kommt:ccomp>sorgt
    => same
    """
    language = tiny(
        "sorgt=sorgen+für|3 kommt=kommen|3 hilft=helfen|3 V; dafür AV; für P",
        pronominal_adverbs={"dafür": "für"},
    )
    language.check(AnnouncedClauses, rows)


def test_distant_relatives(tiny):
    rows = """
    mann:nsubj>liest liest buch:obj>liest fehlt:acl>mann
    => mann:nsubj>liest liest buch:obj>liest fehlt:acl>buch

    mann buch:nmod>mann fehlt:acl>mann
    => same
    """
    language = tiny("mann buch N; liest=lesen|3 fehlt=fehlen|3 V", verb_final=True)
    language.check(DistantRelatives, rows)


def test_clause_commas(tiny):
    rows = """
    sagt , dass:mark>kommt kommt:ccomp>sagt
    => sagt dass:mark>kommt kommt:ccomp>sagt

    dass:mark>kommt kommt:ccomp>sagt , sagt
    => same

    Anna , kommt:acl>Anna
    => same
    """
    language = tiny("sagt=sagen|3 kommt=kommen|3 V; dass C", clause_commas=True)
    language.check(ClauseCommas, rows)


def test_requests(tiny):
    rows = """
    pide a:case>Ana Ana:obj>pide que:nsubj>hable hable:acl>Ana
    => pide a:case>Ana Ana:obj>pide que/SCONJ:mark>hable hable:ccomp>pide

    pide a:case>Ana Ana:obj>pide que:nsubj>habla habla:acl>Ana
    => same
    """
    language = tiny(
        "pide=pedir|3 hable=hablar|3|Sub habla=hablar|3 V; a P; que PRO; que C",
        recipient_verbs="pedir",
        dative_marker="a",
        complementisers="que",
    )
    language.check(Requests, rows)


def test_infinitive_conditions(tiny):
    rows = """
    de:mark>saber saber:advcl>iría , iría
    => de=si/SCONJ:mark>saber saber|1|Sing|Sub|Imperfect:advcl>iría , iría

    de:mark>ser ser:advcl>iré , iré
    => de=si/SCONJ:mark>ser ser|Pres:advcl>iré , iré

    sin:mark>saber saber:advcl>iría , iría
    => same
    """
    language = tiny(
        "de sin P; si C; saber ser iría=ir|1|Sing|Cnd iré=ir|1|Sing|Fut V",
        condition_marker="si",
        genitive_marker="de",
        copulas="ser",
    )
    language.check(InfinitiveConditions, rows)


def test_complementisers(tiny):
    rows = """
    pide que/PRON:nsubj>venga venga:ccomp>pide
    => pide que/SCONJ:mark>venga venga:ccomp>pide

    Ana que/PRON:nsubj>venga venga:acl>Ana
    => same
    """
    words = "pide=pedir|3 venga=venir|3|Sub V; que C; que PRO"
    tiny(words, complementisers="que", recipient_verbs="pedir").check(Complementisers, rows)
