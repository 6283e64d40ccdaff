"""A pack whose files have changed is never translated with."""

import json
import os
import time

import pytest

from ghmt_dist.errors import GhmtError
from ghmt_dist.pack import Pack, cache, export_pack, folder, import_pack, open_pack

DAMAGED = r"damaged: .*other/out\.txt"


def spoil(root):
    """Change a file, but not its size or its time of modification."""
    file = root / "other/out.txt"
    before = file.stat()
    file.write_text("X!")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def checked(toy):
    """A pack that has passed its check a while after it was written."""
    open_pack()
    time.sleep(0.05)
    return open_pack()


def test_damage_of_the_same_size_is_found_and_mended(checked):
    spoil(checked.root)
    for _ in range(2):
        with pytest.raises(GhmtError, match=DAMAGED):
            open_pack()
    cache.discard_if_damaged(checked.root)
    assert (open_pack().root / "other/out.txt").read_text() == "B!"


def test_an_unchanged_pack_is_read_only_once_for_each_job(checked, monkeypatch):
    reads = []
    monkeypatch.setattr(Pack, "damaged_files", lambda pack: reads.append(pack))
    for job, count in [("", 0), ("a", 1), ("a", 1), ("", 1), ("b", 2)]:
        open_pack(job=job)
        assert len(reads) == count


def test_what_a_job_finds_holds_for_later_starts(checked, monkeypatch):
    monkeypatch.setattr(folder, "file_hash", lambda path: "a disk's fault changes no file's times")
    for job in ("a", ""):
        with pytest.raises(GhmtError, match="damaged"):
            open_pack(job=job)


def test_a_pack_is_checked_where_nothing_can_be_written(checked, toy, monkeypatch):
    monkeypatch.setenv("GHMT_CACHE", str(toy / "a.txt" / "cache"))
    assert open_pack(path=checked.root) == checked
    spoil(checked.root)
    with pytest.raises(GhmtError, match=DAMAGED):
        open_pack(path=checked.root)


def test_a_damaged_part_does_not_pass_into_a_new_pack(checked, toy):
    spoil(checked.root)
    (toy / "a.txt").write_text("c")
    assert (open_pack().root / "other/out.txt").read_text() == "B!"


def test_importing_onto_a_damaged_copy_says_so(checked, toy):
    export_pack(checked, toy / "pack.tar")
    spoil(import_pack(toy / "pack.tar", toy / "copy").root)
    with pytest.raises(GhmtError, match=DAMAGED):
        import_pack(toy / "pack.tar", toy / "copy")


@pytest.mark.parametrize("key", ["files", "language", "fingerprint"])
def test_a_manifest_that_lacks_a_key(checked, key):
    del checked.manifest[key]
    (checked.root / "manifest.json").write_text(json.dumps(checked.manifest))
    with pytest.raises(GhmtError, match=r"manifest\.json of .* is damaged"):
        open_pack()


@pytest.mark.parametrize("name", [".", "a.txt/pack.tar", "nowhere/pack.tar", "x" * 300])
def test_an_export_to_where_no_file_can_be(checked, toy, name):
    with pytest.raises(GhmtError, match="cannot write"):
        export_pack(checked, toy / name)
