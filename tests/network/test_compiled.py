import os
import shutil
import subprocess
import sys

from explorer.network import compiled


def test_compiled_code_runs_where_no_cache_folder_is_writable(tmp_path):
    """A file stands where each folder would go, which stops even a user who may write anywhere."""
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    script = tmp_path / "doubling.py"
    script.write_text(
        "from explorer.network.compiled import compiled\n"
        "@compiled\n"
        "def double(number):\n"
        "    return 2 * number\n"
        "print(double(21), len(double.signatures), double.stats.cache_path)\n"
    )
    folders = ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"]
    environment = os.environ | dict.fromkeys(folders, str(blocked / "inside"))
    printed = subprocess.check_output([sys.executable, script], env=environment, text=True)
    assert printed.split() == ["42", "1", "None"]


def test_compiled_code_is_rebuilt_when_a_file_that_it_imports_changes(tmp_path):
    package = tmp_path / "explorer"
    (package / "network").mkdir(parents=True)
    (package / "__init__.py").touch()
    shutil.copy(compiled.__file__, package / "network")
    head = "from explorer.network.compiled import compiled\n"
    (package / "network" / "inner.py").write_text(
        f"{head}from explorer.network import far\n@compiled\ndef inner(): return far.VALUE\n"
    )
    (package / "outer.py").write_text(
        f"{head}from explorer.network.inner import inner\n@compiled\ndef outer(): return inner()\n"
    )
    program = "from explorer.outer import outer; print(outer(), len(outer.stats.cache_hits))"

    def run(value):
        (package / "network" / "far.py").write_text(f"VALUE = {value}\n")
        command = [sys.executable, "-B", "-c", program]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert [run(1), run(1), run(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]
