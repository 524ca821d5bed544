"""Choosing fonts that have the glyphs of a picture's text."""

from collections.abc import Iterable
from functools import lru_cache

from matplotlib import font_manager, rcParams
from matplotlib.ft2font import FT2Font


def font_families(texts: Iterable[str]) -> list[str]:
    """Return the user's default families, then any of the system's with glyphs that they lack."""
    families = list(rcParams["font.family"])
    default = font_manager.findfont(font_manager.FontProperties(family=families))
    missing = frozenset(map(ord, "".join(texts)))
    missing = missing.difference(font_manager.get_font(default).get_charmap())
    return families + list(_covering(missing)) if missing else families


@lru_cache(maxsize=64)
def _covering(missing: frozenset[int]) -> tuple[str, ...]:
    # matplotlib's own Last Resort font has a box for every character.
    fonts = [font for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name]
    upright = [font for font in fonts if font.style == "normal" and font.stretch == "normal"]
    upright.sort(key=lambda font: (font.weight != 400, "Sans" not in font.name, len(font.name)))
    families = []
    for font in upright:
        try:
            face = FT2Font(font.fname)
        except (OSError, RuntimeError):  # It has gone since matplotlib listed it.
            continue
        if covered := set(filter(face.get_char_index, missing)):
            families.append(font.name)
            if not (missing := missing - covered):
                break
    return tuple(families)
