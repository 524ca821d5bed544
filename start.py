"""Install the project into .venv, then start it or test it. Needs only Python 3.11 or later.

python3 start.py [options of the explorer command]
python3 start.py test [options of pytest]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("EXPLORER_VENV", ROOT / ".venv"))
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras):
    """Install the checkout, unless that was done since the files that pip copies last changed."""
    copied = [ROOT / "pyproject.toml", *sorted((ROOT / "voila-template").iterdir())]
    project = b"".join(map(Path.read_bytes, copied)) + os.fsencode(ROOT) + extras.encode()
    done = ENVIRONMENT / f"installed-{hashlib.sha256(project).hexdigest()[:16]}"
    if done.exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    # The newest Numba has no wheel for Intel Macs, and building it needs LLVM.
    pip = ["-m", "pip", "install", "--quiet", "--prefer-binary"]
    if run("python", *pip, "--editable", f"{ROOT}{extras}"):
        sys.exit("The installation failed: see pip's message above.")
    done.touch()


def run(program, *arguments, folder=None):
    """Run one of the environment's programs, which handles Ctrl-C itself."""
    with subprocess.Popen([PROGRAMS / program, *arguments], cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"explorer needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        sys.exit(run("python", "-m", "pytest", *sys.argv[2:], folder=ROOT))
    install("")
    sys.exit(run("python", "-m", "explorer", *sys.argv[1:]))
