"""Inflation: a light verb and a noun, adjective or preposition for one verb.

Inflation also follows conflation (Table 3.1). The verb between the two need not exist in English,
so those compositions are made in one step.
"""

from typing import Final

from ghmt_dist.generation.assign import marked, recast
from ghmt_dist.generation.catvar import degree_adverbs, light_gloss, motion_gloss, vary_under
from ghmt_dist.generation.conflate import manner_conflation
from ghmt_dist.generation.english import English
from ghmt_dist.generation.grids import OBJECT
from ghmt_dist.generation.lexicon import Lexicon, Route, Verb
from ghmt_dist.generation.offers import Offer
from ghmt_dist.tree import Article, Gloss, Node, Number, Pos, Relation, Role

_NN: Final = "nn_inflation"
_NR: Final = "nr_inflation"
_RECAST: Final = ["nn_conflation", _NN]
#: A verb is inflated only if the corpus has the longer form at least this often.
_ATTESTED: Final = 3
_RIVALLING: Final = 0.4
_LIKELY_ROLE: Final = -0.6
_PLACES: Final = frozenset(("location", "artifact", "object"))


def nn_inflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Node-node inflation (Fig. 5.11): *hunger* becomes *be hungry*, *nap* becomes *take a nap*."""
    if parent.passive or not parent.glosses:
        return []
    gloss = parent.glosses[0]
    verb = lexicon.verb(gloss.text)
    if parent.child(Relation.OBJECT) or parent.child(Relation.PREDICATE):
        return []
    if parent.child(Relation.DATIVE):
        return _experiencer_inflation(parent, gloss, verb, lexicon)
    usual = max(verb.count / 2, _ATTESTED)
    pairs: list[tuple[str, str, Pos]] = []
    if verb.primitives[0] == "BE":  # *be open* does not mean *open*
        for text, _ in lexicon.catvar(gloss.text, Pos.VERB, Pos.ADJECTIVE):
            if lexicon.uses(text, Pos.ADJECTIVE, "be") >= usual:
                pairs.append(("be", text, Pos.ADJECTIVE))
    for text, _ in lexicon.catvar(gloss.text, Pos.VERB, Pos.NOUN):
        for light, count in lexicon.supports(text)[:1]:
            # A suffix may change the meaning: to memorize is not to have a memory.
            if count >= usual and light in lexicon.light and len(text) >= len(gloss.text):
                pairs.append((light, text, Pos.NOUN))
    offers: list[Offer] = []
    for light, text, pos in pairs:
        word = lexicon.word([text], pos, parent.position)
        variant = _with_light_verb(parent, light, gloss, word, lexicon)
        offers.append(Offer(variant, [_NN], f"{gloss.text} has the variant {text}, after {light}"))
    return offers


def _experiencer_inflation(parent: Node, gloss: Gloss, verb: Verb, lexicon: Lexicon) -> list[Offer]:
    """*X interests Y* becomes *Y is interested in X*, once its roles have been linked again."""
    slot = verb.grids[0].slot(OBJECT)
    if slot is None or slot.role != "exp":
        return []
    for text, _ in lexicon.catvar(gloss.text, "V", "STATE"):
        variant = parent.copy()
        variant.glosses = [lexicon.gloss("be " + text, Pos.VERB, gloss.features)]
        return [
            Offer(
                variant,
                [_NN],
                f"the object of {gloss.text} is {text}",
                unassigned=True,
                swapping=True,
            )
        ]
    return []


def _with_light_verb(parent: Node, light: str, prior: Gloss, word: Node, lexicon: Lexicon) -> Node:
    variant = parent.copy()
    variant.glosses = [lexicon.gloss(light, Pos.VERB, prior.features)]
    if word.pos is Pos.NOUN:
        word.number = Number.SINGULAR
        word.article = Article.INDEFINITE
    variant.adopt(word, Relation.OBJECT if word.pos is Pos.NOUN else Relation.PREDICATE)
    return variant


def state_inflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Conflation, then inflation: *have hunger* becomes *hunger*, and that *be hungry*."""
    light = light_gloss(parent, lexicon)
    noun = parent.child(Relation.OBJECT)
    if light is None or noun is None or noun.pos is not Pos.NOUN or noun.fixed or parent.passive:
        return []
    dative = parent.child(Relation.DATIVE)
    copula = _copula(parent, light, noun, lexicon)
    adjective = _state(parent, noun, lexicon) if copula else None
    if adjective is None:
        return []
    variant = _with_light_verb(parent, copula, light, adjective, lexicon)
    variant.children.remove(noun)
    if dative is not None:
        variant.children[variant.children.index(dative)] = recast(dative, Relation.OBJECT, None)
    licence = f"{light.text} is a light verb; {noun.english()} has the adjective "
    return [Offer(variant, _RECAST, licence + adjective.english())]


def _copula(parent: Node, light: Gloss, noun: Node, lexicon: Lexicon) -> str:
    """The verb that says with an adjective what the light verb says with the noun, if any."""
    dative = parent.child(Relation.DATIVE)
    if dative is not None:
        is_feeling = lexicon.noun_class(noun.english()) in ("feeling", "state")
        gives = light.text == "give" or light.text == "cause"
        return (
            "make" if is_feeling and gives and lexicon.is_animate(dative) else ""
        )  # *gives me thirst*
    subject = parent.child(Relation.SUBJECT)
    if lexicon.light[light.text][:1] == ["BE"]:
        return "be"  # *has thirst*
    impersonal = subject is not None and subject.implied and subject.person == 3
    return "be" if impersonal and light.text == "make" and not noun.article else ""  # *makes cold*


def _state(parent: Node, noun: Node, lexicon: Lexicon) -> Node | None:
    """The adjective phrase for a noun phrase that names a quality."""
    adjective = Node(noun.word, noun.lemma, Pos.ADJECTIVE, noun.position)
    if noun.article is Article.DEFINITE and noun.children:
        return None
    if noun.article is Article.INDEFINITE and not noun.children:
        return None
    if noun.number is Number.PLURAL and lexicon.noun_class(noun.english()) != "feeling":
        return None  # one who has problems is not problematic
    adjective.glosses = vary_under(parent, noun, Pos.ADJECTIVE, lexicon)
    subject = parent.child(Relation.DATIVE) or parent.child(Relation.SUBJECT)
    if subject is not None and not lexicon.is_animate(subject):  # news is not interested
        adjective.glosses = [
            g for g in adjective.glosses if not lexicon.verb("be " + g.text).has_experiencer
        ]
    dependents = degree_adverbs(noun, Pos.ADJECTIVE, lexicon)
    if dependents is None:
        return None
    if any(dependent.marker is not None and dependent.is_nominal() for dependent in dependents):
        # One has power over someone, but is not powerful over them.
        adjective.glosses = [gloss for gloss in adjective.glosses if lexicon.governed(gloss)]
    adjective.children = dependents
    return adjective if adjective.glosses else None


def age_inflation(parent: Node, lexicon: Lexicon, english: English) -> list[Offer]:
    """Offer an age as a predicate: *have 40 years* → *be 40 years old*."""
    light, unit = light_gloss(parent, lexicon), parent.child(Relation.OBJECT)
    if unit is None and parent.question and parent.children[0].marker is None:
        unit = parent.children[0]  # the parser took *how many years* for a time
    if light is None or unit is None or lexicon.light[light.text][:1] != ["BE"]:
        return []
    is_counted = bool(unit.children) and all(child.precedes(unit) for child in unit.children)
    if not is_counted or unit.article or "age_unit" not in english.classes(unit):
        return []
    age = recast(unit, Relation.PREDICATE, None)
    if unit.children[0].english() == "how many":
        age = lexicon.word(["how old"], Pos.ADVERB, unit.position)
        age.relation, age.role = Relation.PREDICATE, Role.INTERROGATIVE
        age.absorb(unit.children[0])
    else:
        age.adopt(lexicon.word(["old"], Pos.ADVERB, unit.position), Relation.MODIFIER)
    variant = parent.copy()
    variant.glosses = [lexicon.gloss("be", Pos.VERB, light.features)]
    variant.children[variant.children.index(unit)] = age
    variant.features = (*parent.features, ("age", 1.0))
    return [
        Offer(variant, [_NN], f"{light.text} is a light verb; {unit.english()} measures an age")
    ]


def support_inflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Conflation, then inflation with English's own light verb: *give a walk*, *take a walk*."""
    noun = parent.child(Relation.SUBJECT if parent.passive else Relation.OBJECT)
    if noun is None or noun.pos is not Pos.NOUN or parent.english() not in lexicon.light:
        return []
    primitives = lexicon.light[parent.english()]
    if "ACT" not in primitives and (primitives != ["BE"] or noun.article or noun.children):
        return []
    supports = lexicon.supports(noun.english())
    if not supports or supports[0][0] == "have" or supports[0][0] not in lexicon.light:
        return []
    support, most = supports[0]
    for text, count in supports:
        rivals = parent.glosses[: 1 if text == support else 2]
        if count > most * _RIVALLING and any(text == gloss.text for gloss in rivals):
            return []  # English says it the source's way too
    variant = parent.copy()
    variant.glosses = [lexicon.gloss(support, Pos.VERB, parent.glosses[0].features)]
    return [Offer(variant, _RECAST, f"the light verb for {noun.english()} is {support}")]


def nr_inflation(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Node-relation inflation (Fig. 5.12): *cross Y* becomes *go across Y*."""
    gloss = parent.glosses[0]
    route = lexicon.routes.get(gloss.text)
    if route is None or not route.prepositions or parent.passive:
        return []
    ground = _ground(parent, route, lexicon)
    if ground is None or lexicon.noun_class(ground.english()) not in _PLACES:
        return []
    variant = parent.copy()
    variant.glosses = [lexicon.gloss("go", Pos.VERB, gloss.features)]
    _add_route(variant, route, ground, lexicon)
    return [Offer(variant, [_NR], f"{gloss.text} is go {route.prepositions[0]}")]


def head_swap(parent: Node, lexicon: Lexicon) -> list[Offer]:
    """Inflation, then conflation: *cross Y swimming*, *go across Y swimming*, *swim across Y*."""
    gloss = motion_gloss(parent, lexicon)
    variant = manner_conflation(parent, lexicon)
    if gloss is None or variant is None or parent.passive:
        return []
    route = lexicon.routes[gloss.text]
    ground = _ground(variant, route, lexicon)
    for child in variant.children:
        if child.relation is Relation.OBJECT and child is not ground:
            return []  # *go* has no place for it
    _add_route(variant, route, ground, lexicon)
    way = route.prepositions or route.particles
    licence = f"{variant.english()} is a manner of going"
    if not way:
        return [Offer(variant, ["nn_conflation"], licence)]
    return [Offer(variant, [_NR, "nn_conflation"], f"{gloss.text} is go {way[0]}; {licence}")]


def _add_route(verb: Node, route: Route, ground: Node | None, lexicon: Lexicon) -> None:
    """Say the route apart from the verb: on the ground if there is one, or else as a particle."""
    if ground is not None and route.prepositions:
        moved = marked(ground, Relation.MODIFIER, route.prepositions, lexicon)
        verb.children[verb.children.index(ground)] = moved
    elif route.particles:
        verb.adopt(lexicon.word(route.particles, Pos.ADVERB, verb.position), Relation.MODIFIER)


def _ground(parent: Node, route: Route, lexicon: Lexicon) -> Node | None:
    """The place that the motion is measured against."""
    for child in parent.children:
        if not child.is_nominal() or lexicon.noun_class(child.english()) == "time":
            continue
        if child.relation is Relation.OBJECT:
            return child if route.prepositions else None
        marker = child.marker
        if marker is not None and not marker.fixed and child.relation is Relation.MODIFIER:
            roles = lexicon.linking.get(marker.english())
            if roles is not None and roles.get(route.role, -9.0) >= _LIKELY_ROLE:
                return child
    return None
