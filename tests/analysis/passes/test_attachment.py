from ghmt_dist.analysis.passes.attachment import (
    Addressees,
    Adjectives,
    AgreeingNouns,
    CrossingLinks,
    DegreePronouns,
    DoubledDatives,
    FunctionWords,
    Greetings,
    JoinedSubjects,
    Vocatives,
)


def test_adjectives(tiny):
    rows = """
    tasso fisso:nmod>tasso
    => tasso fisso:amod>tasso

    tasso:nsubj>è è fisso:dep>è
    => same
    """
    language = tiny("tasso N; fisso AJ; è=essere|3 V")
    language.check(Adjectives, rows)


def test_degree_pronouns(tiny):
    rows = """
    son:cop>algo algo caras:amod>algo
    => son:cop>caras algo/ADV:advmod>caras caras

    es:cop>algo algo caro:amod>algo
    => same
    """
    words = "algo PRO; algo AV; caro|Masc|Sing caras=caro|Fem|Plur AJ; es=ser|3 son=ser|3|Plur V"
    tiny(words).check(DegreePronouns, rows)


def test_function_words(tiny):
    rows = """
    casi:advmod>la la:det>casa casa
    => casi:advmod>casa la:det>casa casa

    casa ,:dep>casa
    => casa ,:punct>casa

    casi:advmod>de de
    => same
    """
    language = tiny("la D; casi AV; de P; casa N", definite_articles="la")
    language.check(FunctionWords, rows)


def test_crossing_links(tiny):
    rows = """
    hombre:nsubj>vino vino alto:amod>hombre
    => hombre:nsubj>vino vino alto:amod>vino

    hombre:nsubj>vino alto:amod>hombre vino
    => same
    """
    language = tiny("hombre N; vino=venir|3 V; alto AJ")
    language.check(CrossingLinks, rows)


def test_doubled_datives(tiny):
    rows = """
    les:iobj>di di plan:obj>di a:case>socios socios:nmod>plan
    => les:iobj>di di plan:obj>di a:case>socios socios:iobj>di

    les:iobj>di di acceso:obj>di a:case>casa casa:nmod>acceso
    => same

    di plan:obj>di a:case>socios socios:nmod>plan
    => same
    """
    language = tiny(
        "di=dar|1 V; plan acceso casa|Sing socios=socio|Plur N; a P",
        dative_marker="a",
        clitics={"les": "Case=Dat|Number=Plur"},
    )
    language.check(DoubledDatives, rows)


def test_vocatives(tiny):
    rows = """
    señora:nsubj>llega , llega
    => señora{señora+vocative}:vocative>llega , llega

    llega , señora:obj>llega
    => llega , señora{señora+vocative}:vocative>llega

    señora:nsubj>llega Ruiz:flat>señora , vecina:appos>señora , llega
    => same

    señora:nsubj>llega llega
    => same
    """
    language = tiny("señora señora+vocative vecina N; llega=llegar|3 V", titles="señora")
    language.check(Vocatives, rows)


def test_agreeing_nouns(tiny):
    rows = """
    reformas políticas=política/NOUN|Fem|Plur:appos>reformas
    => reformas políticas=político/ADJ:amod>reformas

    reformas fiscales:amod>reformas y:cc>políticas políticas=política/NOUN|Fem|Plur:conj>reformas
    => reformas fiscales:amod>reformas y:cc>políticas políticas=político/ADJ:conj>fiscales

    reformas y:cc>políticas políticas=política/NOUN|Fem|Plur:conj>reformas
    => same

    reforma políticas=política/NOUN|Fem|Plur:appos>reforma
    => same
    """
    language = tiny(
        "reforma|Fem|Sing reformas=reforma|Fem|Plur política N; político fiscales=fiscal AJ; y CC",
        plural_endings="s es",
        new_word_inflections=[["as", "o"]],
    )
    language.check(AgreeingNouns, rows)


def test_joined_subjects(tiny):
    rows = """
    Ana:nsubj>vamos y:cc>vamos yo:nsubj>vamos vamos
    => Ana:nsubj>vamos y:cc>yo yo:conj>Ana vamos

    y:cc>vamos yo:nsubj>vamos vamos
    => same
    """
    tiny("yo PRO; y CC; vamos=ir|1|Plur V").check(JoinedSubjects, rows)


def test_greetings(tiny):
    rows = """
    hola amigo:flat>hola
    => hola/INTJ amigo:vocative>hola

    salud pública:amod>salud
    => same
    """
    tiny("hola salud amigo N; hola salud I; pública AJ", greetings="hola").check(Greetings, rows)


def test_addressees(tiny):
    rows = """
    Ana:nsubj>llueve ~,:punct>Ana ¿ ~llueve ~?
    => Ana:vocative>llueve ,:punct>Ana llueve ?

    ¿ ~Ana:nsubj>viene viene ~?
    => same
    """
    tiny("llueve=llover|3 viene=venir|3 V").check(Addressees, rows)
