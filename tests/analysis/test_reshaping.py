from ghmt_dist.parsing.lines import parse_lines
from ghmt_dist.parsing.parse import Parse


class InfinitiveUnderItsPreposition:
    def parse(self, texts):
        return [
            Parse(
                text="una forma de sentir",
                forms=["una", "forma", "de", "sentir"],
                starts=[0, 4, 10, 13],
                lemmas=["uno", "forma", "de", "sentir"],
                tags=["DET", "NOUN", "ADP", "VERB"],
                features=["Definite=Ind|PronType=Art", "Number=Sing", "", "VerbForm=Inf"],
                heads=[1, -1, 1, 2],
                relations=["det", "root", "mark", "acl"],
            )
        ]


def test_an_infinitive_under_its_own_preposition_makes_no_cycle(translator):
    parsed = parse_lines(InfinitiveUnderItsPreposition(), ["una forma de sentir"], {})
    [result] = translator.generate(parsed)
    assert result.status == "ok"
    assert "feel" in result.text
