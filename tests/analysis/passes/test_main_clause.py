from ghmt_dist.analysis.passes.main_clause import MainClauses, MainVerbs

WORDS = "padre ayuda N; fuma=fumar|3 llueve=llover|3 busque=buscar|3|Sub V; que si C"


def test_main_verbs(tiny):
    rows = """
    padre fuma:amod>padre
    => padre:nsubj>fuma fuma

    busque:amod>ayuda ayuda
    => busque ayuda:obj>busque

    padre que:mark>fuma fuma:acl>padre
    => same
    """
    tiny(WORDS).check(MainVerbs, rows)


def test_main_clauses(tiny):
    rows = """
    si:mark>llueve llueve ~,:punct>llueve busque:advcl>llueve
    => si:mark>llueve llueve:advcl>busque ,:punct>llueve busque

    si:mark>llueve llueve ~,:punct>llueve que:mark>fuma fuma:advcl>llueve
    => same
    """
    tiny(WORDS).check(MainClauses, rows)
