"""Which article the parsed English gives each noun."""

from ghmt_dist.generation.grammar.article_odds import ArticleTable, context_of

SINGULAR = context_of(plural=False, restricted=False)


def test_a_noun_has_the_odds_of_its_usual_article(pack):
    odds = ArticleTable(pack.root).odds
    assert odds("poverty").bare(SINGULAR) > 0.5 > -0.5 > odds("sun").bare(SINGULAR)
    assert odds("mistake").indefinite(SINGULAR) > 0 > odds("water").indefinite(SINGULAR)


def test_an_unseen_noun_or_an_old_pack_says_nothing(pack, tmp_path):
    assert ArticleTable(pack.root).odds("zoomle").bare(SINGULAR) == 0
    assert ArticleTable(tmp_path).odds("poverty").bare(SINGULAR) == 0
