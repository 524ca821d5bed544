import os
import subprocess
import sys


def test_a_kernel_runs_where_no_cache_folder_is_writable(tmp_path):
    """A file stands where each folder would go, which stops even a user who may write anywhere."""
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    script = tmp_path / "doubling.py"
    script.write_text(
        "from explorer.network.compiled import kernel\n"
        "@kernel\n"
        "def double(number):\n"
        "    return 2 * number\n"
        "print(double(21), len(double.signatures), double.stats.cache_path)\n"
    )
    folders = ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"]
    environment = os.environ | dict.fromkeys(folders, str(blocked / "inside"))
    printed = subprocess.check_output([sys.executable, script], env=environment, text=True)
    assert printed.split() == ["42", "1", "None"]
