from collections import Counter

import pytest

from ghmt_dist.drafting import tokens
from ghmt_dist.drafting.treebank import words_of
from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.parse import Parse
from ghmt_dist.parsing.splitting import Splitter, SplittingParser, read_splits


class BySpaces:
    def parse(self, texts):
        return [self._parse(text) for text in texts]

    def _parse(self, text):
        parse, at = Parse(text), 0
        for form in text.split(" "):
            parse.add_row(form, at, form, "X", "", -1, "root")
            at += len(form) + 1
        return parse


def cut(trees, text, *listed):
    uses = Counter([*(word.lower for word in words_of(trees)), *listed])
    splitter = Splitter(tokens.learn_splits(trees, tokens.characters(trees, "")), uses.__getitem__)
    (parse,) = SplittingParser(BySpaces(), splitter).parse([text])
    assert parse.text == text
    return list(zip(parse.forms, parse.starts, strict=True))


def test_a_contractions_words_share_its_start(trees_of):
    trees = trees_of("casa do=de+o mar")
    assert cut(trees, "Do mar") == [("De", 0), ("o", 0), ("mar", 3)]


def test_clitics_come_off_new_words_and_not_off_listed_ones(trees_of):
    trees = trees_of("bukunya=buku+nya ini", "namanya=nama+nya itu", "kakinya=kaki+nya hanya")
    found = cut(trees, "Rumahnya hanya bertanya", "bertanya")
    assert found == [("Rumah", 0), ("nya", 5), ("hanya", 9), ("bertanya", 15)]


def test_elided_words_and_prefixes(trees_of):
    trees = trees_of("l'~eau dort", "l'~air passe", "l'~or brille")
    assert cut(trees, "l'ami") == [("l'", 0), ("ami", 2)]


def test_a_script_without_spaces_is_cut_by_its_known_words(trees_of):
    trees = trees_of("我们~喜欢~猫~。", "他们~有~猫~。")
    forms = [form for form, _ in cut(trees, "他们喜欢乌龟Tom有3猫", "喜")]
    assert forms == ["他们", "喜欢", "乌龟", "Tom", "有", "3", "猫"]


def test_a_scripts_own_marks_and_digits_become_ours(trees_of):
    trees = trees_of("كتب ٣ كتب ؟", "نعم ، لا", "نعم ۔", "لا ۔", "كتب ۔")
    assert [form for form, _ in cut(trees, "٧ كتب ، ؟")] == ["7", "كتب", ",", "?"]
    assert tokens.optional_marks(trees, ["كَتَبَ", "نعم"]) == "\u064e"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sufixes = {}", "did you mean 'suffixes'"),
        ("spaces = 'no'", "true or false"),
        ("contractions = { do = '' }", "needs some words"),
        ("characters = { ab = 'c' }", "one character"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, line, cause):
    (tmp_path / "tokens.toml").write_text(line)
    with pytest.raises(GhmtError, match=rf"tokens\.toml: .*{cause}"):
        read_splits(tmp_path / "tokens.toml")
