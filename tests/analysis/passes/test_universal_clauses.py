from ghmt_dist.analysis.passes.universal_clauses import LightVerbs, MissingCopulas, VerbFeatures


def test_missing_copulas(tiny):
    rows = """
    dia:nsubj>guru bukan:advmod>guru guru
    => dia:nsubj>(copula) bukan:advmod>(copula) (copula) guru:pred>(copula)

    dia:nsubj>guru adalah:cop>guru guru
    => same

    guru baru:amod>guru
    => same
    """
    words = "dia PRO; guru N; baru AJ; bukan AV; adalah (copula) V"
    facts = {"trusted_parser": True, "no_copula": True, "negations": "bukan"}
    tiny(words, **facts).check(MissingCopulas, rows)


def test_verb_features(tiny):
    rows = """
    nisam=biti|1|Pres|Neg:aux>došao došao=doći|Part|Past
    => došao|1|Negated

    on:nsubj>pisan pisan=pisati|Part|Pass
    => on:nsubj>pisan pisan|Past|Passive

    on:nsubj>doći može=moći|3|Pres:aux>doći doći
    => same
    """
    words = "biti doći pisati moći V; on PRO; nisam=biti došao=doći pisan=pisati može=moći V"
    tiny(words, trusted_parser=True, auxiliary_roles={"biti": "past"}).check(VerbFeatures, rows)


def test_light_verbs(tiny):
    rows = """
    kar:compound>kard kard
    => kard=kar_kard

    safar:compound>kard kard
    => safar:obj>kard kard

    kar:obj>kard kard
    => same
    """
    tiny("kard kar_kard V; kar safar N", trusted_parser=True).check(LightVerbs, rows)


def test_an_auxiliarys_role_follows_its_verbs_form(tiny):
    rows = """
    está|3|Pres:aux>feito feito|Part
    => feito|3|Pres|Passive

    está|3|Pres:aux>facendo facendo|Ger
    => facendo|3|Pres|Progressive

    está|3|Pres
    => same
    """
    words = "está=estar feito=facer facendo=facer V"
    tiny(words, trusted_parser=True, auxiliary_roles={"estar": "tense"}).check(VerbFeatures, rows)
