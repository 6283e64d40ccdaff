from ghmt_dist.analysis.passes.noun_phrases import EmptyMarkers, Genitives, Measures, Multipliers


def test_multipliers(tiny):
    rows = """
    de:case>dois dois milhões:flat>dois
    => de:case>milhões dois:nummod>milhões milhões

    dois:nummod>milhões milhões
    => same
    """
    language = tiny("dois NUM; milhões=milhão N; de P", first_word_heads=True)
    language.check(Multipliers, rows)


def test_measures(tiny):
    rows = """
    2:nummod>glas glas wasser:appos>glas
    => 2:nummod>glas glas|Plur wasser:nmod:gen>glas

    1:nummod>glas glas
    => same

    2:nummod>haus haus wasser:appos>haus
    => same
    """
    language = tiny("glas|Sing wasser haus N", measures="glas")
    language.check(Measures, rows)


def test_genitives(tiny):
    rows = """
    dach des:det>hauses hauses:nmod>dach
    => dach des:det>hauses hauses:nmod:gen>dach

    Peter:nmod>dach dach
    => Peter{unordered}:nmod:gen>dach dach

    dach in:case>Bonn Bonn:nmod>dach
    => same
    """
    language = tiny("dach hauses=haus N; des D; in P", verb_final=True)
    language.check(Genitives, rows)


def test_empty_markers(tiny):
    rows = """
    von:case>Bonn Bonn aus:case>Bonn
    => von:case>Bonn Bonn

    zu:mark>gehen gehen
    => gehen

    Bonn zu:case>Bonn
    => same
    """
    language = tiny("von aus zu P; gehen V", verb_final=True, infinitive_marker="zu")
    language.check(EmptyMarkers, rows)
