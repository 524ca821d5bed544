"""Reading NetworkX's own edge lists, whose rows are like "a b {'weight': 2}"."""

import ast
import io
import re
from functools import cache

from explorer.network.wording import quoted
from explorer.reading.edges import EdgeList, EdgeListBuilder
from explorer.reading.limits import within_limit


def read_networkx_list(text: str) -> EdgeList:
    """List the edges. A name may be a tuple, such as "(0, 1)", which stays text."""
    within_limit(text.count("}"), "edges")
    before_brace = re.search(r"([ ,;|\t])\{['}]", text)
    mark = re.escape(before_brace[1] if before_brace else " ")
    name = rf"(\([^{{]*?\)|[^{mark}]+)"
    row = rf"{name}{mark}+{name}{mark}+(\{{.*\}})" if before_brace else f"{name} {name}()"
    match = re.compile(row).fullmatch

    @cache
    def attributes(written: str) -> dict[str, object]:
        # NumPy 2 writes its numbers as "np.float64(0.5)".
        values = ast.literal_eval(re.sub(r"np\.\w+\(", "(", written or "{}"))
        return {str(key): value for key, value in dict(values).items()}

    found = EdgeListBuilder()
    for number, line in enumerate(io.StringIO(text), 1):
        edge = match(line.strip("\n\t") if mark != r"\ " else line.strip())
        if line.isspace() or (not edge and line.startswith("#")):
            continue
        try:
            source, target, written = edge.groups() if edge else ()
            values = attributes(written)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            raise ValueError(
                f"line {number}: expected two names without the separator in them, and "
                f"then {{…}}, but found {quoted(line.strip())}"
            ) from None
        found.add_edge(number, (source, target), values, None)
    return found.finish(None)
