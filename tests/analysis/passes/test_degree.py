from ghmt_dist.analysis.passes.degree import (
    BareStandards,
    DegreeClauses,
    Equatives,
    Exclamations,
    Proportions,
    Standards,
)


def test_equatives(tiny):
    rows = """
    come tanto:advmod>come como:case>Ana Ana:obl>come
    => come tanto{tanto+equal}:advmod>come como:case>Ana Ana:obl>come

    come tanto:advmod>come , como:case>Ana Ana:obl>come
    => same
    """
    language = tiny("come=comer|3 V; tanto tanto+equal AV; como como+equal P", equatives="tanto")
    language.check(Equatives, rows)


def test_standards(tiny):
    rows = """
    más:advmod>caro caro de:case>creía lo:det>creía creía:obl>caro
    => más:advmod>caro caro de_lo=que/SCONJ{que+than}:mark>creía creía:advcl>caro

    el:det>caro más:advmod>caro caro de:case>creía lo:det>creía creía:obl>caro
    => same

    más:advmod>caro caro de:case>Lugo Lugo:obl>caro
    => same
    """
    language = tiny(
        "más AV; caro AJ; de P; el lo D; creía=creer|1 V; que que+than C",
        comparatives="más",
        genitive_marker="de",
        neuter_article="lo",
        definite_articles="el lo",
        complementisers="que",
    )
    language.check(Standards, rows)


def test_proportions(tiny):
    rows = """
    cuanto_más:mark>leo leo:advcl>sé , menos:obj>sé sé
    => cuanto_más|Interrogative{cuanto_más+proportion}:advmod>leo leo ,
    menos|Interrogative{menos+proportion}:advmod>sé sé:parataxis>leo

    leo , menos:obj>sé sé:conj>leo
    => same

    cuanto_más:advmod>leo leo
    => same
    """
    language = tiny(
        "cuanto_más+proportion menos menos+proportion AV; leo=leer|1 sé=saber|1 V",
        comparatives="menos",
    )
    language.check(Proportions, rows)


def test_degree_clauses(tiny):
    rows = """
    sé lo:det>caro caro:obj>sé que:mark>es es:acl>caro
    => sé lo/ADV|Interrogative{lo+exclamation}:advmod>caro caro:pred>es es:ccomp>sé

    sé lo:det>único único:obj>sé que:mark>es es:acl>único
    => same

    lo:det>caro caro que:mark>es es:acl>caro
    => same
    """
    language = tiny(
        "sé=saber|1 es=ser|3 V; lo D; lo+exclamation AV; caro único AJ; que C",
        neuter_article="lo",
        selective_adjectives="único",
        complementisers="que",
        copulas="ser",
    )
    language.check(DegreeClauses, rows)


def test_exclamations(tiny):
    rows = """
    qué:det>día día tan:advmod>bonito bonito:amod>día !
    => qué{qué+exclamation}:det>día día bonito:amod>día !

    qué:det>días días !
    => qué{qué+counted}:det>días días !

    qué:det>bonito bonito es:acl>bonito !
    => qué/ADV{qué+exclamation}:advmod>bonito bonito:pred>es es !

    qué:det>frío frío:obj>hace hace !
    => qué/ADV{qué+adj}{unordered}:advmod>frío_hace frío_hace=hacer_frío !

    qué:det>día día ?
    => same
    """
    language = tiny(
        "qué qué+exclamation qué+counted D; qué+exclamation qué+adj tan AV; bonito AJ; "
        "día días=día|Plur frío N; es=ser|3 hace=hacer|3 hacer_frío V",
        interrogatives="qué",
        equatives="tan",
        copulas="ser",
    )
    language.check(Exclamations, rows)


def test_bare_standards(tiny):
    rows = """
    más:advmod>alto alto que:dep>alto Ana:nmod>alto
    => más:advmod>alto alto que{que+than}:mark>Ana Ana:nmod>alto

    más:advmod>alto alto que:mark>come come:acl>alto
    => same
    """
    words = "más AV; alto AJ; que que+than C; come=comer|3 V"
    tiny(words, comparatives="más", complementisers="que").check(BareStandards, rows)
