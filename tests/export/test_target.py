"""Writing harms nothing that is already at a path, and its errors name that path."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pandas as pd
import pytest

import explorer as ex
from explorer.export.target import writing

WRITERS = {
    "table.csv": lambda path: ex.write_table(pd.DataFrame({"a": [1]}), path),
    "network.gexf": lambda path: ex.write_network(nx.path_graph(3), path),
    "picture.png": lambda path: ex.write_picture(nx.path_graph(3), path),
    "groups.json": lambda path: ex.save(ex.macroscale(nx.path_graph(3), [{0, 2}]), path),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_read_only_file_is_kept(tmp_path, name):
    (path := tmp_path / name).write_text("earlier")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=f"read-only.*{name}"):
        WRITERS[name](path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
@pytest.mark.parametrize("name", WRITERS)
def test_a_named_pipe_is_written_to(tmp_path, name):
    WRITERS[name](plain := tmp_path / f"plain-{name}")
    os.mkfifo(pipe := tmp_path / name)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        WRITERS[name](pipe)
    assert pipe.is_fifo()
    assert received.result() == plain.read_bytes()


def test_a_failure_names_the_users_file_and_leaves_it_whole(tmp_path):
    (path := tmp_path / "mine.csv").write_text("earlier")
    with pytest.raises(OSError, match=r"No space.*mine\.csv"), writing(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])
    with pytest.raises(OSError, match=tmp_path.name) as caught, writing(tmp_path):
        pass
    assert ".part" not in str(caught.value)
