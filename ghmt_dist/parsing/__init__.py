"""Text in, Universal Dependencies out. A parser's libraries load only when it is chosen."""

import shutil
from pathlib import Path

from ghmt_dist.errors import GhmtError
from ghmt_dist.parsing.conversion import Conversion, ConvertingParser
from ghmt_dist.parsing.parse import Parser
from ghmt_dist.settings import unknown_name

NAMES = ("default", "float32", "spacy", "stanza", "conllu")
RELATIONS = "relations.toml"


def export_parser(spacy_model_folder: Path, into: Path, relations: Path | None = None) -> None:
    """Fill a pack's parser folder from one of spaCy's trained pipelines.

    `relations` holds the rules that convert its trees to UD, if it follows another scheme.
    """
    from ghmt_dist.parsing.mapped.export import can_map, export_pipeline
    from ghmt_dist.parsing.stock_spacy import copy_pipeline, load_pipeline

    nlp = load_pipeline(spacy_model_folder)
    copy_pipeline(spacy_model_folder, into / "spacy")
    if relations and Conversion(relations).suits(nlp.pipe_labels.get("parser", [])):
        shutil.copyfile(relations, into / RELATIONS)
    if can_map(nlp):
        export_pipeline(nlp, into)


def open_parser(name: str, folder: Path, language: str) -> Parser:
    """The parser called `name`, for a pack whose parser folder is `folder`."""
    kind, _, source = name.partition(":")
    if name not in NAMES and kind not in ("spacy", "stanza"):
        raise unknown_name("parser", name, NAMES)
    if kind == "conllu":
        from ghmt_dist.parsing.conllu import ConlluParser

        return ConlluParser()
    packed = folder / "stanza" if (folder / "stanza").is_dir() else None
    if kind == "stanza" or (packed and kind != "spacy"):
        from ghmt_dist.parsing.stanza_pipeline import StanzaParser

        return StanzaParser(language, Path(source).expanduser() if source else packed)
    if not source and not (folder / "spacy").is_dir():
        raise GhmtError(
            "this pack has no spaCy parser; give --parser stanza, spacy:NAME_OR_FOLDER or conllu"
        )
    conversion = Conversion(folder / RELATIONS) if (folder / RELATIONS).exists() else None
    parser: Parser
    if kind != "spacy" and (folder / "pipeline.json").exists():
        from ghmt_dist.parsing.mapped.parser import MappedParser

        parser = MappedParser(folder, int8=kind != "float32")
    else:
        from ghmt_dist.parsing.stock_spacy import SpacyParser

        parser = stock = SpacyParser(source or folder / "spacy")
        if conversion and not conversion.suits(stock.relations):
            return parser
    return ConvertingParser(parser, conversion) if conversion else parser
