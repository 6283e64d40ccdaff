"""Compile the modules that every word passes through, and put the data folders in the wheel."""

import shutil
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

COMPILED = [
    "tree.py",
    "values.py",
    "tables.py",
    "caching.py",
    "stages.py",
    "confidence.py",
    "text/*.py",
    "parsing/lines.py",
    "parsing/masking.py",
    "parsing/parse.py",
    "analysis/**/*.py",
    "parsing/conversion.py",
    "parsing/mapped/parser.py",
    "parsing/mapped/tokenizer.py",
    "parsing/mapped/lemmas.py",
    "parsing/mapped/ruler.py",
    "glossing/*.py",
    "generation/**/*.py",
    "ranking/*.py",
    "neural/*.py",
    "identifying/function_words.py",
    "identifying/identifier.py",
    "identifying/prose.py",
]
# These run once, make records that users and Ray pickle, or are compiled by Numba.
INTERPRETED = {
    "__init__.py",
    "conjugation.py",
    "contests.py",
    "entries.py",
    "glossary.py",
    "halogen.py",
    "similarity.py",
}
# The libraries that we call are not installed where a wheel is built, so only what mypyc needs is
# checked here. CI runs the strict check.
CHECKING = [
    "--config-file=",
    "--follow-imports=silent",
    "--ignore-missing-imports",
    "--no-site-packages",
]
C_OPTIONS = [
    "-fno-plt",  # Half of the time goes to short calls into Python's library.
    "-Wno-all",  # Looking for these warnings in generated code doubles the time to compile.
    "-Wno-misleading-indentation",
]
DATA = ["jobs", "lexicons", "lm"]


class BuildWithCompiler(build_ext):
    def build_extensions(self) -> None:
        compiler = self.compiler.compiler_so[0]
        if shutil.which(compiler) is None:
            raise SystemExit(
                f"ghmt compiles its stages when it is installed, and there is no {compiler}. "
                "Install a C compiler (on Debian: apt-get install gcc python3-dev), or, on a "
                "machine with one and the same Python, build ghmt and its dependencies "
                "(pip wheel -w wheels .), and install those here (pip install wheels/*.whl)."
            )
        super().build_extensions()


class BuildWithData(build_py):
    def run(self) -> None:
        super().run()
        for folder in DATA:
            self.copy_tree(folder, str(Path(self.build_lib, "ghmt_dist", folder)))


def extensions() -> list[Extension]:
    """Only a wheel is compiled. An editable install runs the source, so an edit shows at once."""
    if "bdist_wheel" not in sys.argv:
        return []
    modules = sorted(
        str(path)
        for pattern in COMPILED
        for path in Path("ghmt_dist").glob(pattern)
        if path.name not in INTERPRETED
    )
    compiled = mypycify(
        [*CHECKING, *modules], opt_level="2", debug_level="0", group_name="ghmt_dist.compiled"
    )
    for extension in compiled:
        extension.extra_compile_args = [*extension.extra_compile_args, *C_OPTIONS]
    return compiled


setup(
    packages=find_packages(include=["ghmt_dist*"]),
    package_data={"": ["*.txt", "templates/*", "py.typed"]},
    cmdclass={"build_ext": BuildWithCompiler, "build_py": BuildWithData},
    ext_modules=extensions(),
)
