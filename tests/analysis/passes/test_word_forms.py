from ghmt_dist.analysis.passes.word_forms import FusedWords, HyphenatedWords, VerbParticles


def test_fused_words(tiny):
    rows = """
    del:case>casa casa
    => del=de:case>casa el:det>casa casa

    dél/PRON:case>casa casa
    => dél=de:case>él él:obl>casa casa

    al:mark>llegar llegar
    => al:mark>llegar llegar

    dame/VERB
    => dame me:obj>dame

    de:case>casa el:det>casa casa
    => same
    """
    language = tiny(
        "de a P; el D; él PRO; al C; casa N; llegar da=dar|Imp V",
        contractions={"del": "de el", "al": "a el", "dél": "de él"},
        clitics={"me": "Case=Dat"},
        enclitics="me",
    )
    language.check(FusedWords, rows)


def test_hyphenated_words(tiny):
    rows = """
    week ~-:punct>week ~end:flat>week
    => week-end=week-end

    dit ~-:punct>dit ~il:nsubj>dit
    => dit -il:nsubj>dit

    week ~-ci/ADV:advmod>week
    => week

    week -:punct>week end:flat>week
    => same
    """
    language = tiny("week end week-end N; dit=dire|3 V; il PRO", empty_suffixes="ci")
    language.check(HyphenatedWords, rows)


def test_verb_particles(tiny):
    rows = """
    kommt an:compound:prt>kommt
    => kommt=ankommen

    kommt auf:compound:prt>kommt
    => kommt

    kommt weg:compound:prt>kommt
    => kommt weg:advmod>kommt

    kommt an:case>Bonn Bonn:obl>kommt
    => same
    """
    language = tiny("kommt=kommen|3 ankommen V; an auf P; weg AV", verb_final=True)
    language.check(VerbParticles, rows)
