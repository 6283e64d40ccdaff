"""The real Stanza, on tiny models that learn from the default parser's trees of the sample."""

import functools
import hashlib
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import ray

from ghmt_dist.corpus.cluster import ray_session
from ghmt_dist.corpus.job import translate_corpus
from ghmt_dist.errors import GhmtError
from ghmt_dist.pack.cache import built
from ghmt_dist.pack.languages import shipped_language
from ghmt_dist.pack.part import file_hashes
from ghmt_dist.pack.parts import parser_part
from ghmt_dist.parsing import open_parser
from ghmt_dist.settings import Settings

pytest.importorskip("stanza")

FUSED = {"del": "de", "al": "a"}
TAGGING = (
    "--no_pretrain --no_char --hidden_dim 48 --deep_biaff_hidden_dim 32 --num_layers 1"
    " --dropout 0 --word_dropout 0"
)


def as_conllu(parse):
    """A parse as a treebank has it, with *del* and *al* as two words."""
    ids = [1 + i + sum(form in FUSED for form in parse.forms[:i]) for i in range(len(parse.forms))]
    root = parse.heads.index(-1)
    rows = [f"# text = {parse.text}"]
    for i, form in enumerate(parse.forms):
        head = 0 if i == root else ids[root if parse.heads[i] < 0 else parse.heads[i]]
        relation = "parataxis" if parse.heads[i] < 0 and i != root else parse.relations[i]
        if form in FUSED:
            rows.append(f"{ids[i]}-{ids[i] + 1}\t{form}" + "\t_" * 8)
            words = [
                (FUSED[form], FUSED[form], "ADP", "_", relation),
                ("el", "el", "DET", "_", "det"),
            ]
        else:
            words = [(form, parse.lemmas[i], parse.tags[i], parse.features[i] or "_", relation)]
        for number, (word, lemma, tag, features, label) in enumerate(words, ids[i]):
            rows.append(f"{number}\t{word}\t{lemma}\t{tag}\t_\t{features}\t{head}\t{label}\t_\t_")
    return "\n".join(rows) + "\n\n"


def token_ends(parse):
    """The tokenizer's labels: 1 ends a token, 2 a sentence, 3 a multiword token."""
    labels = ["0"] * len(parse.text)
    for form, start in zip(parse.forms, parse.starts, strict=True):
        labels[start + len(form) - 1] = "3" if form in FUSED else "1"
    return "".join(labels[:-1]) + "2"


@pytest.fixture(scope="module")
def parses(pack, spanish):
    short = [line for line in spanish if 0 < len(line) < 90]
    return open_parser("default", pack.root / "parser", "es").parse(short)


@pytest.fixture(scope="module")
def models(parses, tmp_path_factory):
    import torch
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer

    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("stanza")
    trees, text, labels, fused = (folder / name for name in ("conllu", "txt", "labels", "mwt"))
    trees.write_text("".join(map(as_conllu, parses)), encoding="utf-8")
    text.write_text("\n\n".join(parse.text for parse in parses), encoding="utf-8")
    labels.write_text("\n\n".join(map(token_ends, parses)))
    fused.write_text(json.dumps([[[form, [word, "el"]], 1] for form, word in FUSED.items()]))
    data = ["--train_file", trees, "--eval_file", trees, "--output_file", folder / "out"]
    texts = ["--txt_file", text, "--label_file", labels, "--mwt_json_file", fused]
    texts += ["--dev_txt_file", text, "--dev_label_file", labels, "--dev_conll_gold", trees]
    texts += ["--conll_file", folder / "out"]
    steps = "--max_steps 40 --eval_interval 40 --batch_size"
    recipes = {
        "tokenize": (
            tokenizer,
            texts,
            "--lang es --steps 70 --eval_steps 70 --max_seqlen 100 --lr0 0.01",
        ),
        "mwt": (mwt_expander, [*data, "--gold_file", trees], "--dict_only"),
        "lemma": (lemmatizer, data, "--dict_only"),
        "pos": (
            tagger,
            data,
            f"{TAGGING} {steps} 32 --lr 0.02 --composite_deep_biaff_hidden_dim 8",
        ),
        "depparse": (parser, data, f"{TAGGING} {steps} 300 --lr 0.01"),
    }
    listed = {"lang_name": "Spanish", "packages": {"default": dict.fromkeys(recipes, "tiny")}}
    for name, (program, files, options) in recipes.items():
        (folder / "es" / name).mkdir(parents=True)
        saving = ["--save_dir", folder / "es" / name, "--save_name", "tiny.pt"]
        program.main([*map(str, files + saving), *f"{options} --shorthand es_tiny --cpu".split()])
        model = (folder / "es" / name / "tiny.pt").read_bytes()
        listed[name] = {"tiny": {"md5": hashlib.md5(model).hexdigest()}}
    (folder / "resources.json").write_text(json.dumps({"es": listed}))
    return folder


@pytest.fixture(scope="module")
def parser(models, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GHMT_CACHE", str(tmp_path_factory.mktemp("cache")))
        return open_parser(f"stanza:{models}", Path(), "es")


def test_a_batch_comes_back_tagged_as_the_models_learnt_it(parser, parses):
    def words(parse):
        return set(zip(parse.starts, parse.lemmas, parse.tags, strict=True))

    ours = parser.parse([parse.text for parse in parses])
    right = sum(len(words(one) & words(other)) for one, other in zip(ours, parses, strict=True))
    assert right > 0.8 * sum(len(parse.forms) for parse in parses)


def test_heads_are_stanzas_own_across_the_sentences_of_a_text(parser, parses):
    text = " ".join(parse.text for parse in parses[:5])
    (parse,) = parser.parse([text])
    sentences = parser._pipeline(text).sentences
    # A tiny model may give a root any label.
    theirs = [
        (head.text, word.deprel if head.id else "root")
        for one in sentences
        for head, _, word in one.dependencies
    ]
    assert len(sentences) > 1
    assert (
        list(zip(([*parse.forms, "ROOT"][h] for h in parse.heads), parse.relations, strict=True))
        == theirs
    )


def test_the_words_of_a_multiword_token_share_its_start(parser, parses):
    text = next(parse.text for parse in parses if "del" in parse.forms)
    (parse,) = parser.parse([text])
    start = text.index(" del ") + 1
    assert [f for f, at in zip(parse.forms, parse.starts, strict=True) if at == start] == [
        "de",
        "el",
    ]


def test_odd_texts_keep_their_places_and_their_characters(parser):
    texts = ["", "Sí.", "x" * 600, "", "😀 ¿Qué? Nada. Ven aquí.", "_"]
    assert ["".join(p.forms) for p in parser.parse(texts)] == [t.replace(" ", "") for t in texts]
    assert parser.parse([]) == []


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_every_weight_lies_in_a_mapped_file(parser):
    maps = [line.split() for line in Path("/proc/self/maps").read_text().splitlines()]
    spans = [[int(end, 16) for end in row[0].split("-")] for row in maps if row[-1].endswith(".pt")]
    for name in ("tokenize", "pos", "depparse"):
        for weight in parser._pipeline.processors[name].trainer.model.parameters():
            assert any(low <= weight.data_ptr() < high for low, high in spans)


def test_the_filter_fetches_models_from_the_hub(models, pack, tmp_path):
    from stanza import __resources_version__

    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=models)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        listing = json.loads((models / "resources.json").read_text())
        listing["url"] = address + "/{lang}/{filename}"
        (models / f"resources_{__resources_version__}.json").write_text(json.dumps(listing))
        environment = os.environ | {
            "STANZA_RESOURCES_URL": address,
            "STANZA_MODEL_URL": "default",
            "STANZA_RESOURCES_DIR": str(tmp_path / "downloads"),
            "GHMT_CACHE": str(tmp_path),
            "no_proxy": "127.0.0.1",
        }
        command = [sys.executable, "-c", "from ghmt_dist.cli import main; main()", "translate"]
        command += ["--parser", "stanza", "--pack", pack.root]
        done = subprocess.run(
            command, input="El perro come.\n", env=environment, capture_output=True, text=True
        )
        hub.shutdown()
    assert "dog" in done.stdout, done.stderr
    assert (tmp_path / "downloads" / "es" / "depparse" / "tiny.pt").exists()


@pytest.fixture
def ray_with_a_gpu(monkeypatch):
    """Ray counts a GPU here, as on a node whose scheduler has named one."""
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    monkeypatch.setenv("RAY_OVERRIDE_RESOURCES", '{"GPU": 1}')
    with ray_session(cpus=1):
        yield


def test_a_ray_worker_takes_only_a_gpu_that_it_was_given(ray_with_a_gpu):
    from ghmt_dist.parsing.stanza_pipeline import _is_given_a_gpu

    task = ray.remote(_is_given_a_gpu)
    assert [ray.get(task.options(num_gpus=share).remote()) for share in (0, 0.5)] == [False, True]


def test_a_gpu_that_torch_cannot_use_is_an_error(ray_with_a_gpu, models, pack, tmp_path):
    import torch

    if torch.cuda.is_available():
        pytest.skip("needs a PyTorch with no GPU")
    (tmp_path / "in.txt").write_text("Ven.\n")
    settings = Settings(parser=f"stanza:{models}")
    with pytest.raises(GhmtError, match="asks for a GPU, but PyTorch"):
        translate_corpus(tmp_path / "in.txt", tmp_path / "run", settings=settings, gpus=1)


def test_a_pack_holds_only_the_models_that_are_loaded(models, parser, tmp_path, monkeypatch):
    import torch
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

    monkeypatch.setenv("GHMT_CACHE", str(tmp_path / "cache"))
    download = shutil.copytree(models, tmp_path / "download")
    listing = json.loads((download / "resources.json").read_text())
    listing["es"]["packages"]["default"]["ner"] = "tiny"
    listing["es"]["pos"]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "used"}]
    (download / "resources.json").write_text(json.dumps(listing))
    for name in ("es/default.zip", "es/ner/tiny.pt", "es/pos/other.pt", "fr/pos/tiny.pt"):
        (download / name).parent.mkdir(parents=True, exist_ok=True)
        (download / name).write_text("unused")
    words = PretrainedWordVocab(["el", "la"])
    for name in ("used", "unused"):
        vectors = Pretrain(vocab=words, emb=torch.zeros(len(words), 2))
        vectors.save(str(download / f"es/pretrain/{name}.pt"))

    part = built(parser_part(shipped_language("es").with_parser("stanza", download)))
    needed = [f"es/{name}/tiny.pt" for name in ("tokenize", "mwt", "pos", "lemma", "depparse")]
    assert set(file_hashes(part / "stanza")) == {"resources.json", "es/pretrain/used.pt", *needed}
    shutil.rmtree(download)
    assert open_parser("default", part, "es").parse(["Ven."]) == parser.parse(["Ven."])


def test_a_folder_without_models_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("GHMT_CACHE", str(tmp_path))
    with pytest.raises(GhmtError, match=r"(?s)from .*nowhere.*stanza\.download"):
        open_parser(f"stanza:{tmp_path / 'nowhere'}", Path(), "es")
