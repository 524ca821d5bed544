"""Checking a lesson from within its kernel.

Each `lesson_N` function is given what the lesson's cells displayed. It does what the student is
told to do, asserts what the prose says in words, and yields each phrase that holds a number.
"""

import json

import explorer as ex
from tests.notebooks.claims import assembly, emergence, studies
from tests.notebooks.claims.using import settle

CLAIMS = [
    assembly.lesson_0,
    assembly.lesson_1,
    assembly.lesson_2,
    emergence.lesson_3,
    emergence.lesson_4,
    emergence.lesson_5,
    emergence.lesson_6,
    studies.lesson_7,
    studies.lesson_8,
    studies.lesson_9,
    studies.lesson_10,
]


def report(number, shown, sketched):
    """Open every page of every panel, and print the lesson's phrases as JSON."""
    shown = [sketched.get(each, each) for each in shown]
    for each in shown:
        if isinstance(each, ex.Study):
            assert each.complete
            continue
        for panel in (each.assembly, each.emergence) if isinstance(each, ex.Explorer) else (each,):
            for name in reversed(panel.pages):
                panel.page(name)
                settle(panel)
    print(json.dumps(list(CLAIMS[number](*shown))))
