from ghmt_dist.analysis.passes.adverbials import (
    AdverbSeries,
    Durations,
    FocusAdverbs,
    Limiters,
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
    language = tiny(
        "auch AV; er PRO; brot N; isst=essen|3 V", focus_adverbs="auch", verb_final=True
    )
    language.check(FocusAdverbs, rows)


def test_time_markers_with_a_present_tense(tiny):
    rows = """
    hace años:obj>hace que:mark>vivo vivo:ccomp>hace
    => hace=hace/ADP{hace+present}:case>años años{unordered}:obl>vivo vivo

    hace años:obj>hace que:mark>vino vino:ccomp>hace
    => hace=hace/ADP:case>años años{unordered}:obl>vino vino

    hace pan:obj>hace que:mark>vivo vivo:ccomp>hace
    => same
    """
    language = tiny(
        "hace=hacer|3 vivo=vivir|1|Pres vino=venir|3|Past V; hace hace+present P; "
        "años=año pan N; que C",
        time_markers="hace",
        time_nouns="año",
        complementisers="que",
    )
    language.check(TimeMarkers, rows)


def test_focus_adverbs_before_an_object(tiny):
    rows = """
    mangia mai:advmod>carne carne:obj>mangia
    => mangia mai:advmod>mangia carne:obj>mangia

    mai:advmod>carne carne:obj>mangia mangia
    => same
    """
    language = tiny("mai AV; carne N; mangia=mangiare|3 V", focus_adverbs="mai")
    language.check(FocusAdverbs, rows)


def test_durations(tiny):
    rows = """
    llevo años:obj>llevo leyendo:acl>años
    => llevo años{unordered}:obl:duration>llevo leyendo:xcomp>llevo

    llevo libros:obj>llevo leyendo:advcl>llevo
    => same

    me:iobj>lleva lleva años:obj>lleva leer:csubj>lleva
    => same
    """
    language = tiny(
        "llevo=llevar|1 lleva=llevar|3 leer leyendo=leer|Ger V; años=año libros=libro N",
        duration_verbs="llevar",
        time_nouns="año",
        clitics={"me": "Person=1"},
    )
    language.check(Durations, rows)


def test_adverb_series(tiny):
    rows = """
    habla clara:obj>habla y:cc>lentamente lentamente:advmod>habla
    => habla clara=claramente/ADV:advmod>habla y:cc>lentamente lentamente:conj>clara

    voz clara:amod>voz y:cc>lentamente lentamente:conj>voz
    => same
    """
    language = tiny(
        "habla=hablar|3 V; clara AJ; y CC; claramente lentamente AV; voz N", adverb_ending="mente"
    )
    language.check(AdverbSeries, rows)


def test_limiters(tiny):
    rows = """
    perro:nsubj>come solo:amod>perro come
    => perro:nsubj>come solo/ADV:advmod>come come

    perro solo:amod>perro
    => same
    """
    tiny("perro N; solo AJ; solo AV; come=comer|3 V", limiters="solo").check(Limiters, rows)
