import pickle
import shutil

import pytest

from pylearn.engine.snapshot import Snapshot

pytestmark = pytest.mark.any_bridge


def test_a_snapshot_gives_the_files_as_they_were(tmp_path):
    main, loaded = tmp_path / "a" / "main.pl", tmp_path / "b" / "loaded.pl"
    for path in (main, loaded):
        path.parent.mkdir()
        path.write_text(path.stem)
    snapshot = pickle.loads(pickle.dumps(Snapshot.of(main, [loaded])))
    with snapshot.on_disk() as path:
        assert path == main

    loaded.write_text("changed")
    shutil.rmtree(main.parent)
    with snapshot.on_disk() as path:
        assert path.read_text() == "main"
        assert (path.parent / "../b/loaded.pl").read_text() == "loaded"
    assert not path.exists()
