def test_an_infinitive_under_its_own_preposition_makes_no_cycle(tiny, analysed):
    language = tiny("una D; forma N; de P; sentir V", indefinite_articles="una")
    root = analysed(language, "una:det>forma forma de:mark>forma sentir:acl>de")
    assert root.lemma == "forma"
    assert "sentir" in [child.lemma for child in root.children]
