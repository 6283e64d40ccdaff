"""`ghmt tune`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ghmt_dist.cli.options import (
    DictionaryOption,
    FromOption,
    GlossaryOption,
    JobOption,
    PackOption,
    ParserOption,
    SetOption,
    resolve,
)
from ghmt_dist.cli.streams import shown
from ghmt_dist.errors import GhmtError
from ghmt_dist.experiments.tuning_options import TuningOptions


def tune(
    files: Annotated[
        list[Path],
        Argument(metavar="SOURCE REFERENCE...", help="One pair of files, or several in turn."),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The job file to write or update.")
    ] = Path("weights.toml"),
    rounds: Annotated[
        int, Option(metavar="N", help="The most rounds of decoding and optimising.")
    ] = TuningOptions.rounds,
    nbest: Annotated[
        int, Option(metavar="N", help="Candidates for each line in a round.")
    ] = TuningOptions.nbest,
    fix: Annotated[
        list[str] | None, Option(metavar="FEATURE", help="Keep this weight. May be repeated.")
    ] = None,
    chrf_share: Annotated[
        float, Option(metavar="0..1", help="The part of the objective that is chrF, not BLEU.")
    ] = TuningOptions.chrf_share,
    pull: Annotated[
        float, Option(metavar="X", help="How strongly weights are held to their starting values.")
    ] = TuningOptions.pull,
    min_ratio: Annotated[
        float | None,
        Option(
            metavar="X",
            help="The least length against the references'.  [default: the starting one, up to 1]",
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The random seed.")] = TuningOptions.seed,
    only_confidence: Annotated[
        bool, Option("--only-confidence", help="Keep the weights, and fit only `confidence`.")
    ] = False,
    language: FromOption = None,
    job: JobOption = None,
    assignments: SetOption = None,
    glossary: GlossaryOption = None,
    dictionaries: DictionaryOption = None,
    parser: ParserOption = None,
    pack: PackOption = None,
) -> None:
    """Tune the feature weights and `confidence` on some hundreds of translated lines, or more."""
    if len(files) % 2:
        raise GhmtError(f"{files[-1]} has no partner; give each source and then its reference")
    options = TuningOptions(rounds, nbest, seed, fix or (), chrf_share, pull, min_ratio)
    language, settings, pack = resolve(
        language, job, assignments, glossary, dictionaries, parser, pack
    )

    from ghmt_dist.experiments import tune as tuning
    from ghmt_dist.experiments.texts import read_aligned
    from ghmt_dist.experiments.tune_confidence import fit_confidence
    from ghmt_dist.experiments.weights_file import WeightsFile
    from ghmt_dist.translator import Translator

    destination = WeightsFile(output)
    pairs = [read_aligned(files[i : i + 2], tuning.MOST_LINES) for i in range(0, len(files), 2)]
    translator = Translator(language, settings, pack=pack)
    sets = [tuning.DevSet(translator.parse(said), list(zip(wanted))) for said, wanted in pairs]
    weights: dict[str, float] = {}
    written = "the model of confidence"
    if not only_confidence:
        best = tuning.tune(translator, sets, options, lambda each: print(each, flush=True))
        weights, written = best.weights, f"the weights of round {best.number}"
    fit = fit_confidence(translator.with_settings(settings.updated({"weights": weights})), sets)
    print(fit)
    destination.write(weights, fit.coefficients)
    name = shown(output)
    print(f"Wrote {written} to {name}. Use the file with --job {name}")
