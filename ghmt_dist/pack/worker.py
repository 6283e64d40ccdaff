"""The process that builds one part.

A process of its own gives the memory back, lets parts build side by side, and keeps a crash of a
native library away from the caller. It reads its job from standard input and answers in lines of
JSON: a number is the share of the work done, a string is an error for the user.
"""

import json
import os
import pickle
import pkgutil
import signal
import sys
from pathlib import Path
from typing import Any

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import progress
from ghmt_dist.pack.locks import draft_of, locked
from ghmt_dist.process import dedicate


def build_part(builder: str, folder: Path, arguments: dict[str, Any]) -> None:
    with locked(folder):
        if not folder.exists():
            with draft_of(folder) as draft:
                pkgutil.resolve_name(builder)(into=draft, **arguments)


def main() -> None:
    dedicate()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what libraries print is no answer
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    progress.listeners.append(lambda share: print(json.dumps(share), file=answers))
    try:
        build_part(*pickle.load(sys.stdin.buffer))
    except GhmtError as error:
        print(json.dumps(str(error)), file=answers)
    except OSError as error:
        print(json.dumps(f"cannot build the pack: {error}"), file=answers)
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
