from ghmt_dist.analysis.passes.universal_phrases import (
    ArgumentMarkers,
    Cases,
    FreeOrder,
    MarkerGroups,
    Possessors,
)


def test_marker_groups(tiny):
    rows = """
    ghar ke:case>ghar liye:case>ghar
    => ghar ke_liye=ke_liye:case>ghar

    ghar ke:case>ghar se:case>ghar
    => same
    """
    tiny("ghar N; ke liye se ke_liye P", trusted_parser=True).check(MarkerGroups, rows)


def test_argument_markers(tiny):
    rows = """
    Ram:obj>dekha ko:case>Ram dekha
    => Ram:obj>dekha dekha

    rat:obl>dekha ko:case>rat dekha
    => same
    """
    tiny("dekha V; rat N; ko P", argument_markers="ko").check(ArgumentMarkers, rows)


def test_possessors(tiny):
    rows = """
    rumah saya/PRON|Prs:nmod>rumah
    => rumah saya/DET|Possessive:det>rumah

    rumah untuk:case>saya saya/PRON|Prs:nmod>rumah
    => same
    """
    tiny("rumah N; saya PRO; saya D; untuk P", trusted_parser=True).check(Possessors, rows)


def test_cases(tiny):
    rows = """
    krov kuće|Gen:nmod>krov
    => krov kuće:obl:case>krov

    ide u:case>grad grad|Acc:obl>ide
    => ide u{u+Case=Acc}:case>grad grad:obl>ide

    ide kuće|Gen:obl>ide
    => same
    """
    words = "krov kuće grad N; ide V; u x=u+Case=Acc y=Case=Gen+noun P"
    tiny(words, trusted_parser=True).check(Cases, rows)


def test_free_order(tiny):
    rows = """
    rumah itu:det>rumah
    => rumah itu{unordered}:det>rumah

    raja:nmod>ghar ka:case>raja ghar
    => raja{unordered}:nmod>ghar ka:case>raja ghar

    raja:nsubj>dekha ghar:obl>dekha dekha
    => raja:nsubj>dekha ghar{unordered}:obl>dekha dekha

    ghar:obl>dekha raja:nsubj>dekha dekha
    => same
    """
    tiny("rumah raja ghar N; itu D; ka P; dekha|Past V", trusted_parser=True).check(FreeOrder, rows)
