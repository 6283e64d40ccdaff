from ghmt_dist.analysis.passes.pronouns import (
    ClimbingClitics,
    Existentials,
    Expletives,
    InvertedPronouns,
    Proclitics,
    ReflexivePronouns,
    WeakPronouns,
)


def test_proclitics(tiny):
    rows = """
    la/PRON:det>veo veo
    => la:obj>veo veo

    la:det>casa casa
    => same

    la/PRON:det>visto visto
    => same
    """
    language = tiny("la D; casa N; veo=ver|1|Sing visto=ver|Part V", clitics={"la": "Case=Acc"})
    language.check(Proclitics, rows)


def test_inverted_pronouns(tiny):
    rows = """
    dit ~-il/PRON:obj>dit
    => dit -il:nsubj>dit

    Jean:nsubj>dit dit ~-il/PRON:obj>dit
    => Jean:nsubj>dit dit

    donnez ~-moi/PRON:obj>donnez
    => donnez -moi|Dat|Clitic:iobj>donnez

    dit il:obj>dit
    => same
    """
    language = tiny(
        "dit=dire|3 donnez=donner|2|Imp V; il moi PRO",
        subject_clitics="il",
        weak_pronouns={"moi": "Case=Dat"},
        respellings={"-il": "il", "-moi": "moi"},
    )
    language.check(InvertedPronouns, rows)


def test_weak_pronouns(tiny):
    rows = """
    nous:obj>voyons voyons
    => nous:nsubj>voyons voyons

    il:nsubj>voit nous:nsubj>voit voit
    => il:nsubj>voit nous|1|Plur|Clitic:iobj>voit voit

    pour:case>nous nous:obl>voit voit
    => same
    """
    language = tiny(
        "nous il PRO; pour P; voyons=voir|1|Plur voit=voir|3|Sing V",
        subject_clitics="nous il",
        weak_pronouns={"nous": "Number=Plur|Person=1"},
    )
    language.check(WeakPronouns, rows)


def test_existentials(tiny):
    rows = """
    il:nsubj>a y:expl>a a pain:obj>a
    => a=y_avoir pain:obj>a

    il:nsubj>a y:expl>a a 2:nummod>ans ans:obj>a
    => same

    il:nsubj>pensé y:obj>pensé a:aux>pensé pensé
    => same
    """
    language = tiny(
        "il y PRO; a=avoir|3 y_avoir pensé=penser|Part V; pain ans=an N",
        existentials={"y": "avoir"},
        expletives="il",
        time_nouns="an",
    )
    language.check(Existentials, rows)


def test_expletives(tiny):
    rows = """
    il:nsubj>faut faut
    => il{il+clause}:nsubj>faut faut

    il:nsubj>dort dort
    => same
    """
    language = tiny(
        "il il+clause PRO; faut=falloir|3 dort=dormir|3 V",
        expletives="il",
        impersonal_verbs="falloir",
    )
    language.check(Expletives, rows)


def test_reflexive_pronouns(tiny):
    rows = """
    erinnert sich:obj>erinnert
    => erinnert sich|Clitic:obj>erinnert

    sich:iobj>sicher sicher
    => sicher

    erinnert ihn:obj>erinnert
    => same
    """
    language = tiny("sich|Reflex ihn PRO; erinnert=erinnern|3 V; sicher AJ", verb_final=True)
    language.check(ReflexivePronouns, rows)


def test_climbing_clitics(tiny):
    rows = """
    lo:obj>quiero quiero ver:xcomp>quiero
    => lo:obj>ver quiero ver:xcomp>quiero

    lo:obj>hago hago ver:xcomp>hago
    => same
    """
    language = tiny(
        "quiero=querer|1 hago=hacer|1 ver V", clitics={"lo": "Case=Acc"}, climbing_verbs="querer"
    )
    language.check(ClimbingClitics, rows)
