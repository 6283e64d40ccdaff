import subprocess
import sys

WORKER = """
import sys
import pyarrow as pa
from ghmt_dist.corpus.arrow_memory import use_arrow_sparingly

use_arrow_sparingly()
pa.table({"text": ["a"]}).to_pylist()
print("pandas" in sys.modules)
import pandas
"""


def test_a_workers_arrow_does_not_load_pandas_and_pandas_can_still_be_imported():
    assert subprocess.check_output([sys.executable, "-c", WORKER], text=True).strip() == "False"
