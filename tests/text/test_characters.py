import random
import unicodedata

from ghmt_dist.text import characters


def test_no_long_run_of_combining_marks_is_sorted(monkeypatch):
    """Sorting them is what takes quadratic time."""
    normalise, lengths = unicodedata.normalize, []

    def measured(form, text):
        lengths.append(len(text))
        return normalise(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    marks = "\u0301\u0323" * 5_000
    assert characters.cleaned(f"me\u0301dico x{marks} llego\u0301") == f"médico x{marks} llegó"
    assert 0 < max(lengths) < 20


def test_only_stress_marks_are_taken_off():
    assert characters.unaccented("añadió à") == "añadio a"


def test_words_are_counted_as_split_counts_them():
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices("añ    \t\n\xa0\u2003\u200b\x1c", k=rng.randrange(7)))
        assert characters.count_words(text) == len(text.split()), repr(text)
