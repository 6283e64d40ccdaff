"""Translating a text that repeats, as boilerplate does, only once."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace

from ghmt_dist.results import STAGES, Translation
from ghmt_dist.translator import Translator

#: A text, and the language that its row names.
Text = tuple[str, str | None]
#: The same with the text's class, which gives a whole file's kind.
_Key = tuple[str, str | None, type]

_MOST_BYTES = 5_000_000
# What a result takes beside its texts, and what each part of it that may repeat takes.
_RESULT_BYTES, _CANDIDATE_BYTES, _ITEM_BYTES = 1_600, 1_500, 100


class Repeats:
    """A translator with its latest results. The one that was wanted longest ago goes first."""

    def __init__(self, translator: Translator, most_bytes: int = _MOST_BYTES) -> None:
        self.translator = translator
        #: Each with its size.
        self._results: OrderedDict[_Key, tuple[Translation, int]] = OrderedDict()
        self._room = most_bytes

    def translate(self, texts: Sequence[Text]) -> list[Translation]:
        """A repeat's result is the first one's, but that it took no time."""
        keys: list[_Key] = [(text, label, type(text)) for text, label in texts]
        known = {text: self._results[text][0] for text in keys if text in self._results}
        new = [text for text in dict.fromkeys(keys) if text not in known]
        translated = self.translator.translate([key[0] for key in new], [key[1] for key in new])
        fresh = dict(zip(new, translated, strict=True))
        results = []
        for text in keys:
            if text in known:
                first = known[text]
                stats = replace(first.stats, ms=dict.fromkeys(STAGES, 0.0))
                results.append(replace(first, stats=stats))
                self._results.move_to_end(text)
            else:
                results.append(known.setdefault(text, fresh[text]))
                size = _size(text, fresh[text])
                self._results[text] = fresh[text], size
                self._room -= size
        while self._room < 0:
            self._room += self._results.popitem(last=False)[1][1]
        return results


def _size(text: _Key, result: Translation) -> int:
    characters = len(text[0]) + len(result.text) * (1 + len(result.nbest))
    items = len(result.alignment) + len(result.stats.unknown_words) + len(result.stats.applied)
    return (
        _RESULT_BYTES + 2 * characters + _CANDIDATE_BYTES * len(result.nbest) + _ITEM_BYTES * items
    )
