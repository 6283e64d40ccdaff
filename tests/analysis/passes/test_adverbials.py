from ghmt_dist.analysis.passes.adverbials import (
    FocusAdverbs,
    MannerPhrases,
    QuestionWords,
    TimeMarkers,
)


def test_manner_phrases(tiny):
    rows = """
    habla de:case>forma forma:obl>habla violenta:amod>forma
    => habla de_forma_violenta/ADV:advmod>habla

    habla en:case>forma forma:obl>habla violenta:amod>forma
    => same
    """
    language = tiny(
        "de en P; forma N; violenta=violento AJ; habla=hablar|3 V",
        manner_nouns="forma",
        genitive_marker="de",
    )
    language.check(MannerPhrases, rows)


def test_question_words(tiny):
    rows = """
    onde:mark>mora mora ?
    => onde/ADV|Interrogative:advmod>mora mora ?

    onde:mark>mora mora .
    => same
    """
    language = tiny("onde C; onde AV; mora=morar|3 V", question_words="onde")
    language.check(QuestionWords, rows)


def test_time_markers(tiny):
    rows = """
    vino hace:advcl>vino años:obj>hace
    => vino hace=hace/ADP:case>años años:obl>vino

    hace pan:obj>hace
    => same
    """
    language = tiny(
        "hace=hacer|3 vino=venir|3|Past V; hace P; años=año pan N",
        time_markers="hace",
        time_nouns="año",
    )
    language.check(TimeMarkers, rows)


def test_focus_adverbs(tiny):
    rows = """
    er:nsubj>isst isst auch:advmod>brot brot:obj>isst
    => er:nsubj>isst isst auch:advmod>isst brot:obj>isst

    auch:advmod>er er:nsubj>isst isst
    => same
    """
    language = tiny("auch AV; er PRO; brot N; isst=essen|3 V", focus_adverbs="auch")
    language.check(FocusAdverbs, rows)
