"""Which article the parsed English gives each noun."""

from ghmt_dist.generation.grammar.article_odds import ArticleOdds, context_of

SINGULAR = context_of(plural=False, restricted=False)


def test_a_noun_has_the_odds_of_its_usual_article(pack):
    odds = ArticleOdds(pack.root)
    assert odds.bare("poverty", SINGULAR) > 0.5 > -0.5 > odds.bare("sun", SINGULAR)
    assert odds.indefinite("mistake", SINGULAR) > 0 > odds.indefinite("water", SINGULAR)


def test_an_unseen_noun_or_an_old_pack_says_nothing(pack, tmp_path):
    assert ArticleOdds(pack.root).bare("zoomle", SINGULAR) == 0
    assert ArticleOdds(tmp_path).bare("poverty", SINGULAR) == 0
