"""`ghmt explain`: why a sentence was translated as it was."""

from typing import Annotated

from typer import Argument, Option

from ghmt_dist.cli import options
from ghmt_dist.corpus.jobfile import JobFile
from ghmt_dist.errors import GhmtError


def explain(
    sentence: Annotated[str, Argument(help="The text to translate, in quotes.")],
    want: Annotated[
        str | None,
        Option(metavar="ENGLISH", help="Say where these words, or this sentence, were lost."),
    ] = None,
    forest: Annotated[
        bool, Option("--forest", help="Print only the forest, in Halogen's notation.")
    ] = False,
    language: options.FromOption = None,
    job: options.JobOption = None,
    assignments: options.SetOption = None,
    glossary: options.GlossaryOption = None,
    dictionaries: options.DictionaryOption = None,
    parser: options.ParserOption = None,
    pack: options.PackOption = None,
) -> None:
    """Show what each stage did, where each gloss is from, and the best translations' scores."""
    if forest and want is not None:
        raise GhmtError("--forest prints only the forest; leave it out to use --want")
    file = JobFile.read(job)
    language, settings, pack = options.resolve(
        language, file, assignments, glossary, dictionaries, parser, pack
    )

    from ghmt_dist.experiments.explain import Explanation
    from ghmt_dist.translator import Translator

    files = options.dictionary_files(file, dictionaries)
    explanation = Explanation(Translator(language, settings, pack=pack), sentence, files)
    print("\n".join(explanation.forests) if forest else explanation.text(want), end="")
