"""NLTK's readers on the corpora that packs are built from, and our WordNet reader beside NLTK's."""

import pytest
from nltk.corpus.reader import WordNetCorpusReader

from ghmt_dist.pack import corpora
from ghmt_dist.pack.cache import built
from ghmt_dist.pack.sources import NLTK_DATA
from ghmt_dist.pack.wordnet import read_synsets


@pytest.fixture(scope="module")
def data():
    return built(NLTK_DATA)


def test_a_first_vowel_carries_a_stress_digit(data):
    word, sounds = corpora.cmudict(data).entries()[0]
    assert (word, sounds[0]) == ("a", "AH0")


def test_verbnet_gives_a_file_for_each_class(data):
    verbnet = corpora.verbnet(data)
    assert "give" in verbnet.lemmas(verbnet.vnclass("give-13.1.xml").find("SUBCLASSES/VNSUBCLASS"))


def test_masc_keeps_the_order_of_its_list(data):
    listed = (data / "corpora/masc_tagged/categories.txt").read_text().splitlines()
    masc = corpora.masc(data)
    assert [f"{file} {masc.categories(file)[0]}" for file in masc.fileids()] == listed


def test_a_line_of_a_review_is_a_sentence(data):
    for corpus in corpora.reviews(data):
        file = corpus.fileids()[0]
        lines = [line.split() for line in corpus.raw(file).splitlines() if line.strip()]
        assert list(corpus.sents(file)) == lines


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_our_wordnet_reader_agrees_with_nltks(data, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(data)])
    theirs = WordNetCorpusReader(str(data / "corpora/wordnet"), None)
    letters = {"N": "n", "V": "v", "AJ": "a", "AV": "r"}
    for ours in list(read_synsets(data))[::200]:
        synset = theirs.synset_from_pos_and_offset(letters[ours.pos], int(ours.offset))
        assert [sense.lemma for sense in ours.senses] == synset.lemma_names()
        assert ours.topic == synset.lexname().partition(".")[2]
        assert ours.instance == bool(synset.instance_hypernyms())
