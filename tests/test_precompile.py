import ast
import subprocess
import sys
from pathlib import Path

import explorer

# Prints the name of each compiled function that compiling ahead has called.
CALLED = """
import gc, numba, explorer.precompile
explorer.precompile.compile_ahead()
functions = [each for each in gc.get_objects() if type(each) is numba.core.registry.CPUDispatcher]
print(*(each.__name__ for each in functions if each.signatures))
"""


def called_from_python():
    """The compiled functions that some plain function names. They build in all the others."""
    compiled, named = set(), set()
    for path in Path(explorer.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        own, used = set(), set()
        for node in tree.body:
            decorators = map(ast.unparse, getattr(node, "decorator_list", []))
            if any(name.startswith("compiled") for name in decorators):
                own.add(node.name)
            else:
                used |= {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        compiled |= own
        named |= used & (own | {alias.name for node in imports for alias in node.names})
    return compiled & named


def test_compiling_ahead_reaches_all_compiled_code():
    wanted = called_from_python()
    assert len(wanted) > 20
    called = subprocess.check_output([sys.executable, "-c", CALLED], text=True).split()
    missed = wanted - set(called)
    assert not missed, f"add a call to precompile.py for {missed}"
