import ast
import re

import nbformat
import pytest

from tests.notebooks.lessons import LESSONS, prose, read, run, sources

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)

# A decimal, a percentage, or a count of something that the package computes.
RESULT = re.compile(
    r"\d+\.\d+|\d+%|(?<!Step )\d+ (?:nodes|edges|bits?|copies|macro-nodes|pairs|times|joins)\b"
)
# Where such a number is one that the student sets, or a convention.
SETTING = re.compile(r"(?:[pαε] =|[pαε] (?:back )?to|to about) [\d., ]+|95% interval")
LOGIC = (ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.For, ast.While, ast.If, ast.comprehension)
UNSEEDED = {"read_network", "sketch"}


def syntax(lesson):
    return list(ast.walk(ast.parse("\n".join(sources(lesson, "code")))))


def test_the_lessons_are_numbered_from_0_to_10():
    assert [int(lesson.name.split("-")[0]) for lesson in LESSONS] == list(range(11))


def test_a_newcomer_runs_one_cell_near_the_top():
    assert sources(LESSONS[0], "code") == ["import explorer as ex\n\nex.Explorer()"]
    assert read(LESSONS[0]).cells[1].cell_type == "code"


@every_lesson
def test_a_lesson_stores_no_output_and_holds_no_logic(lesson):
    notebook = read(lesson)
    nbformat.validate(notebook)
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    assert not [node for node in syntax(lesson) if isinstance(node, LOGIC)]
    switches = {ast.unparse(node.test) for node in syntax(lesson) if isinstance(node, ast.IfExp)}
    assert switches == ({"FULL"} if lesson == LESSONS[8] else set())


@pytest.mark.parametrize("lesson", LESSONS[1:], ids=lambda lesson: lesson.stem)
def test_every_call_is_seeded_and_every_panel_is_trimmed(lesson):
    for call in (node for node in syntax(lesson) if isinstance(node, ast.Call)):
        name = re.fullmatch(r"ex\.(\w+)", ast.unparse(call.func))
        if not name or name[1] in UNSEEDED:
            continue
        presets = [{keyword.arg for keyword in call.keywords}]
        if name[1] == "Explorer":
            presets = [set(ast.literal_eval(keyword.value)) for keyword in call.keywords]
        trimmed = {"controls", "pages", "properties"} if name[1][0].isupper() else set()
        assert all(preset >= {"seed", *trimmed} for preset in presets), ast.unparse(call)


@every_lesson
def test_a_lesson_has_its_parts_and_leads_to_the_next(lesson):
    text, number = prose(lesson), LESSONS.index(lesson)
    assert text.startswith(f"# {number}. ")
    assert "Notice." in text
    assert "Try." in text
    turns = re.findall(r"Predict\.|<summary>Check your prediction", text)
    assert turns
    assert turns == ["Predict.", "<summary>Check your prediction"] * (len(turns) // 2)
    exercises = text.split("## Exercises")[1]
    assert len(re.findall(r" \d\. [A-Z]", exercises)) >= exercises.count("<summary>Answer") >= 2
    for cell in sources(lesson, "markdown"):
        assert cell.count("<details>") == cell.count("</details>")
    links = re.findall(r"\]\((.*?)\)", text)
    assert set(links) <= {each.name for each in LESSONS}
    assert links[-1] == LESSONS[(number + 1) % len(LESSONS)].name


@every_lesson
def test_a_lesson_runs_cleanly_and_its_prose_is_true(lesson, tmp_path):
    outputs, phrases = run(lesson, tmp_path)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert list(tmp_path.iterdir()) == []

    text = prose(lesson)
    assert [phrase for phrase in phrases if phrase not in text] == []
    for phrase in sorted(phrases, key=len, reverse=True):
        text = text.replace(phrase, "…")
    assert RESULT.findall(SETTING.sub("…", text)) == [], "no claim checks these numbers"
