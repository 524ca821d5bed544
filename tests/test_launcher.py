import subprocess
import sys

import pytest

from explorer.launcher import main
from explorer.serving import with_defaults


def test_a_folder_that_cannot_be_written_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        main(["--folder", str(tmp_path / "file")])
    assert "choose another --folder" in capsys.readouterr().err


def test_the_package_runs_as_the_command():
    printed = subprocess.check_output([sys.executable, "-m", "explorer", "--help"], text=True)
    assert printed.startswith("usage: explorer")


@pytest.mark.parametrize(
    ("options", "added"),
    [
        ([], ["--Server.ip=here"]),
        (["--port=1", "ip"], ["--Server.ip=here"]),
        (["--Server.ip=there"], []),
        (["--Server.ip", "there"], []),
        (["--ip=there"], []),
    ],
)
def test_an_option_replaces_our_default(options, added):
    aliases = {"ip": "Server.ip", "port": "Server.port"}
    assert with_defaults(options, {"Server.ip": "here"}, aliases) == added + options
