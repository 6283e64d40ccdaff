"""The default parser, held to stock spaCy."""

import gc
import os
import random
import subprocess
import sys
import tracemalloc

import pytest

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import cache_folder
from ghmt_dist.pack.build import build_parts
from ghmt_dist.pack.sources import ENGLISH_PARSER
from ghmt_dist.parsing import export_parser, open_parser
from ghmt_dist.parsing.mapped.parser import MappedParser
from ghmt_dist.parsing.stock_spacy import load_pipeline
from ghmt_dist.shipped import JOBS

AWKWARD = [
    "",
    "Sí",
    "¡¿Dámelo?! Quiere decírselo (a EE. UU., pág. 3) pal Sr. Núñez... a las 12 p.m.",
    "Costó 1.234,50€, US$3 o 5km/h; véase www.ejemplo.es/a?b=1 y ana@ejemplo.es :-) 😀",
    "X ADJ det case root — “así” ‘no’ … ºª 中文 İstanbul a\x00b",
    "There's no way I'm gonna say y'all can't, 'cause let's face it: it ain't the U.S.A.'s.",
]


@pytest.fixture(scope="module")
def folders(pack, tmp_path_factory):
    store, english = cache_folder() / "parts", tmp_path_factory.mktemp("english")
    build_parts([ENGLISH_PARSER], store)
    export_parser(store / ENGLISH_PARSER.key, english)
    return {"es": pack.root / "parser", "en": english}


def scrambled(words, count):
    """Texts of words glued at random, which reach rules that real sentences seldom do."""
    rng = random.Random(1)
    glue = [" "] * 8 + ["", ".", ". ", ", ", "-", " (", ") ", "'", "/", ": ", "...", "5"]
    texts = ("".join(rng.choice(words) + rng.choice(glue) for _ in range(12)) for _ in range(count))
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize("language", ["es", "en"])
def test_it_gives_what_stock_spacy_gives(folders, language):
    folder = folders[language]
    lines = (JOBS / "sample" / f"sample.{language}").read_text(encoding="utf-8").splitlines()
    specials = sorted(load_pipeline(folder / "spacy").tokenizer.rules)
    texts = lines + AWKWARD + scrambled(" ".join(lines).split() + specials * 2, 150)
    ours, stock = (open_parser(name, folder, language) for name in ("float32", "spacy"))
    assert isinstance(ours, MappedParser)
    pairs = list(zip(ours.parse(texts), stock.parse(texts), strict=True))
    assert [one.forms for one, _ in pairs] == [other.forms for _, other in pairs]
    assert [one.lemmas for one, _ in pairs] == [other.lemmas for _, other in pairs]
    # The two round differently, which decides about one near tie in 400,000 tokens.
    assert len([one for one, other in pairs if one != other]) <= 1


@pytest.mark.parametrize("int8", [False, True])
def test_a_text_is_parsed_alike_in_any_batch_and_with_any_cache(pack, spanish, int8):
    texts = spanish + AWKWARD
    whole = MappedParser(pack.root / "parser", int8).parse(texts)
    forgetful = MappedParser(pack.root / "parser", int8, cache_bytes=20_000)
    assert [forgetful.parse([text])[0] for text in texts] == whole
    assert forgetful.parse(texts[::-1])[::-1] == whole


@pytest.mark.parametrize("int8", [False, True])
def test_not_one_bit_of_a_vector_depends_on_the_batch(pack, spanish, int8):
    import numpy as np

    parser = MappedParser(pack.root / "parser", int8)
    parser.parse(spanish)
    network = parser._network

    def features(types, lengths):
        vectors = network._encode(np.array(types), np.array(lengths))
        return network._features(network._narrow(vectors)).tobytes()

    lengths = [1, 2, 3, 4, 5, 40, 1, 90]
    texts = [list(range(n, 2 * n)) for n in lengths]
    together = features([word for text in texts for word in text], lengths)
    assert together == b"".join(features(text, [len(text)]) for text in texts)


def test_int8_changes_few_heads(pack, spanish):
    exact, rough = (
        [
            head
            for p in open_parser(name, pack.root / "parser", "es").parse(spanish)
            for head in p.heads
        ]
        for name in ("float32", "default")
    )
    assert sum(one != other for one, other in zip(exact, rough, strict=True)) < 0.02 * len(exact)


def test_memory_stays_flat_when_every_word_is_new(pack):
    parser = MappedParser(pack.root / "parser", cache_bytes=200_000)
    parser.parse(["Hola."])
    tracemalloc.start()
    for line in range(300):
        parser.parse([" ".join(f"pala{line}bra{word}," for word in range(20))])
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 1_500_000  # Keeping every word takes over 6 MB.


def test_a_very_long_run_of_characters_stays_whole(pack):
    run = "(a.b:" * 20_000
    (parse,) = open_parser("default", pack.root / "parser", "es").parse([f"Vio {run} ayer"])
    assert parse.forms == ["Vio", run, "ayer"]


def test_parsing_loads_no_spacy_and_turns_telemetry_off(pack):
    program = (
        "import os, pathlib, sys; os.environ.pop('ORT_DISABLE_TELEMETRY', None)\n"
        "def check(event, args):\n"
        "    if event == 'import' and args[0] == 'onnxruntime':\n"
        "        assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'\n"
        "sys.addaudithook(check)\n"
        "from ghmt_dist.parsing import open_parser\n"
        "open_parser('default', pathlib.Path(sys.argv[1]), 'es').parse(['Hola.'])\n"
        "assert 'onnxruntime' in sys.modules and not {'spacy', 'thinc'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, pack.root / "parser"], check=True)


def test_a_pipeline_of_another_kind_is_run_by_spacy(folders, tmp_path):
    nlp = load_pipeline(folders["en"] / "spacy")
    nlp.remove_pipe("lemmatizer")
    nlp.to_disk(tmp_path / "own")
    (tmp_path / "parser").mkdir()
    export_parser(tmp_path / "own", tmp_path / "parser")
    for name in ("default", f"spacy:{tmp_path / 'own'}"):
        (parse,) = open_parser(name, tmp_path / "parser", "en").parse(["Dogs bark."])
        assert (parse.lemmas, parse.heads) == (["Dogs", "bark", "."], [1, -1, 1])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("spasy", "did you mean 'spacy'"),
        ("default", "this pack has no spaCy parser"),
        ("spacy:no_such_pipeline", "cannot load the spaCy pipeline 'no_such_pipeline'"),
        ("spacy:blank:es", "has no parser"),
    ],
)
def test_a_wrong_name_is_explained(tmp_path, name, message):
    with pytest.raises(GhmtError, match=message):
        open_parser(name, tmp_path, "es")


def test_every_kind_of_cpu_computes_the_same_bits(pack, tmp_path):
    program = (
        "import sys, pathlib, hashlib, numpy;"
        "from ghmt_dist.parsing.mapped.parser import MappedParser;"
        "parser = MappedParser(pathlib.Path(sys.argv[1]), True);"
        "parses = parser.parse(pathlib.Path(sys.argv[2]).read_text('utf-8').splitlines());"
        "vectors = parser._network._encode(numpy.arange(300), numpy.array([300]));"
        "print(hashlib.sha256(vectors.tobytes() + repr(parses).encode()).hexdigest())"
    )
    files = [pack.root / "parser", JOBS / "sample" / "sample.es"]
    command = [sys.executable, "-P", "-c", program, *files]
    # `generic` is the architecture's baseline, with narrow vectors and no fused products.
    baseline = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_CPU_NAME": "generic"}
    assert subprocess.check_output(command, env=baseline) == subprocess.check_output(command)
