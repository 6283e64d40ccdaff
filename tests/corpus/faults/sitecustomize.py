"""Faults for the Ray workers of a test cluster, which has this folder on its PYTHONPATH.

A line with VENENO kills its worker and one with ERRATA raises. Files in the folder
GHMT_TEST_FAULTS arm the rest: a line with ESPERA waits while `gate` is there, and `torn` makes
one worker die half way through writing a shard.
"""

import os
import signal
import sys
import time
from pathlib import Path


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def install(control):
    from ghmt_dist.corpus.storage import Location
    from ghmt_dist.translator import Translator

    translate, put = Translator.translate, Location._put

    def faulty_translate(self, lines, languages=None):
        text = " ".join(lines)
        if "VENENO" in text:
            die()
        if "ERRATA" in text:
            raise ValueError("a bug")
        if "ESPERA" in text:
            (control / "waiting").touch()
            while (control / "gate").exists():
                time.sleep(0.05)
        return translate(self, lines, languages)

    def faulty_put(self, data):
        if data.startswith(b"PAR1"):
            try:
                (control / "torn").unlink()
            except FileNotFoundError:
                pass
            else:
                put(self, data[: len(data) // 2])
                die()
        put(self, data)

    Translator.translate, Location._put = faulty_translate, faulty_put


if any(argument.endswith("default_worker.py") for argument in sys.orig_argv[:2]):
    install(Path(os.environ["GHMT_TEST_FAULTS"]))
