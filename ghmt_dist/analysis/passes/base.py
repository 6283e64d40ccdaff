"""What every pass is."""

import re
from typing import ClassVar, Final

from ghmt_dist.analysis.readings.vocabulary import Vocabulary
from ghmt_dist.analysis.sentence import Sentence
from ghmt_dist.analysis.tokens import Token
from ghmt_dist.glossing.language import Language


class Pass:
    """One change to a UD tree, made through the edits of `Sentence`.

    A subclass defines `visit`, or `run` if it needs the whole sentence at once. Its docstring
    gives its condition and a glossed example.
    """

    #: The facts of `language.toml` that turn it on: any one will do. With none, it is always on.
    facts: ClassVar[tuple[str, ...]] = ()

    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self.language: Final = language
        self.vocabulary: Final = vocabulary
        self.name: Final = name_of(type(self))

    def run(self, sentence: Sentence) -> None:
        for token in sentence.tokens:
            if not token.deleted:
                self.visit(sentence, token)

    def visit(self, sentence: Sentence, token: Token) -> None:
        raise NotImplementedError


class LexicalPass(Pass):
    """A pass about the words that its facts list. It is not run on a sentence that has none."""

    def words(self) -> list[str]:
        """Spellings or lemmas."""
        stated = [getattr(self.language, fact) for fact in self.facts]
        return [word for fact in stated for word in ([fact] if isinstance(fact, str) else fact)]


def name_of(kind: type[Pass]) -> str:
    """`fused_words` for `FusedWords`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()
