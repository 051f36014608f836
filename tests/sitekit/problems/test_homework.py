import csv
import re
import subprocess
from itertools import chain

import pytest

from sitekit import ROOT
from sitekit.base.markup import parse
from sitekit.problems.homework import paper, roster, sheets
from sitekit.problems.homework.__main__ import make
from sitekit.problems.practice.skills import SKILLS
from tests.oracles import assert_right
from tests.pdf import sheets_of, text_of
from tests.quizzes import dealt

slow = pytest.mark.slow  # the first sheet deals all the public problems

ODD_NAMES = ["=1+1", "<b>x</b>", "../x", "CON", "@ann", "Ann", "ann", "李" * 200]


@pytest.fixture
def run(tmp_path):
    """Set homework for a roster. Gives what was said, and the folder's files."""

    def call(text, skills="bayes,events", seed="word", each="1"):
        (tmp_path / "class.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        said = make(str(tmp_path / "class.csv"), skills, seed, each, tmp_path / "homework")
        return "\n".join(said), contents(tmp_path / "homework")

    return call


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8-sig") for path in files}


def key(files):
    return list(csv.DictReader(files["key.csv"].splitlines()))


def read(tmp_path, text):
    (tmp_path / "class.csv").write_bytes(text.encode())
    students, notes = roster.read(tmp_path / "class.csv")
    return list(map(str, students)), "\n".join(notes)


@pytest.mark.parametrize(
    "text",
    [
        "José Núñez\nAnn Lee",
        "\ufeffName\r\nJose\u0301 Nu\u0301n\u0303ez\r\n\r\n  Ann\u00a0Lee \r\n",
        "Last name,First name\nNúñez,José\nLee,Ann\n,\n",
        "ID;Surname;Name;Grade\n1;Núñez;José;1,5\n2;Lee;Ann;2,0",
        "Username\tGiven Name(s)\tFamily_Name\njn\tJosé\tNúñez\nal\tAnn\tLee",
        ",Name,Role\n0,José Núñez,Student\n1,Ann Lee,Student",
        "Students,\nSection,Student Name\nA,José Núñez\nB,Ann Lee",
        'Student,ID,SIS User ID\n    Points Possible,,\n"José Núñez",7,s1\n"Ann Lee",8,s2',
    ],
)
def test_a_roster_is_read_as_people_save_it(tmp_path, text):
    assert read(tmp_path, text)[0] == ["José Núñez", "Ann Lee"]


def test_a_comma_in_a_lone_column_is_part_of_the_name(tmp_path):
    assert read(tmp_path, 'Name\nLee, Ann\n"Ng, Zoë"')[0] == ["Lee, Ann", "Ng, Zoë"]


def test_an_email_stands_in_for_a_missing_id(tmp_path):
    rows = "Name,ID number,Email,Username\nAnn Lee,,a@x.edu,a\nAnn Lee,,b@x.edu,b\nBo,7,c@x.edu,c"
    names, notes = read(tmp_path, rows)
    assert names == ["Ann Lee", "Ann Lee", "Bo"]
    assert notes.endswith("IDs from ID number or Email.")
    assert [student.id for student in roster.read(tmp_path / "class.csv")[0]] == ["a@x.edu", "b@x.edu", "7"]


def test_a_missing_roster_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"no roster at .*class\.csv"):
        roster.read(tmp_path / "class.csv")


def test_only_what_a_spreadsheet_would_convert_gets_an_apostrophe():
    converted = ["00123", "1E5", "3-4", "12/3/2026", "12345678901234567", "March 3", "3-Mar", "TRUE", "-Ann"]
    plain = ["1234567", "A00123", "E1234567", "May Lee", "April", "True Nguyen", "mark3", "jane12@x.edu", ""]
    assert [cell for cell in converted + plain if paper.as_text(cell) == f"'{cell}"] == converted


def test_every_line_gets_a_sheet_or_a_word(tmp_path):
    names, notes = read(
        tmp_path, "Fall term\nName,ID\nAnn,1\nAnn,2\nAnn,01\n,3\nName,ID\nBo,\nBo,\nTotal: 5,"
    )
    assert names == ["Ann", "Ann", "Bo", "Bo (2)"]
    assert re.findall(r"line (\d+)", notes) == ["1", "5", "6", "7", "9", "10"]


@pytest.mark.parametrize(
    "text, settings, message",
    [
        ("", {}, "lists no students"),
        ("Name\n", {}, "lists no students"),
        ("Ann,Lee\nBo,Ng", {}, "line 1 .* no header says"),
        ("Name,ID\nLee, Ann,7", {}, "line 2 .* more cells"),
        ('Name\nAnn\n"Bo\nCy', {}, "line 3 opens a quotation mark"),
        ("José".encode("cp1252"), {}, "CSV UTF-8"),
        ("Ann", {"skills": "bays"}, "no skill 'bays'. Choose from events"),
        ("Ann", {"seed": ""}, "SEED is missing"),
        ("Ann", {"each": "0"}, "from 1 to 20"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(run, tmp_path, text, settings, message):
    with pytest.raises(ValueError, match=message):
        run(text, **settings)
    assert not (tmp_path / "homework").exists()


@slow
def test_names_stay_text(run, tmp_path):
    _, files = run("\n".join(["Name", *ODD_NAMES]))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.csv", "homework"]
    assert sum(bool(re.fullmatch(r"sheets/[\w-]+\.html", name)) for name in files) == len(ODD_NAMES)
    for page in "sheets.html", "key.html":
        headings = [node.text() for node in parse(files[page]).css("h1")]
        assert headings == [*ODD_NAMES[:6], "ann (2)", ODD_NAMES[7]]
    assert {"'=1+1", "'@ann"} < {row["Name"] for row in key(files)}
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in key(files) for cell in row.values())


@slow
def test_a_sheet_depends_on_the_seed_and_its_student_alone(run):
    def own(files):
        return {name: text for name, text in files.items() if name.startswith("sheets/")}.items()

    before = own(run("Name,ID\nAnn,1\nBo,2")[1])
    assert before < own(run("ID,Name\n3,Ann\n2,Bo\n4,Cy\n1,Ann")[1])
    assert before.isdisjoint(own(run("Name,ID\nAnn,1\nBo,2", seed="other")[1]))


@slow
def test_an_earlier_run_is_set_aside_whole(run, tmp_path):
    _, first = run("Ann\nBo")
    said, again = run("Ann\nBo")
    assert again == first and "Moved" not in said
    (tmp_path / "homework" / "notes.txt").write_text("mine")
    said, second = run("Cy")
    assert "homework-1" in said and contents(tmp_path / "homework-1") == first
    assert len(second) == 5 and second["notes.txt"] == "mine"
    assert "homework-2" in run("Di")[0]


@slow
def test_a_sheet_holds_no_answer_and_the_key_holds_each(run):
    _, files = run("Ann", skills=",".join(SKILLS), seed="secret")
    [sheet] = sheets.deal([roster.Student("Ann")], list(SKILLS), "secret", 1)
    body = files[f"sheets/{sheet.file}"].partition("<body")[2]
    assert not re.search("pk-step|data-marking|<template|secret", body)
    right = [[c.text for c in p.choices if c.right] or [a for _, a in p.answers] for _, p in sheet.problems]
    for row, answer in zip(key(files), chain(*right), strict=True):
        assert row["Answer"] == answer or float(row["Answer"]) == pytest.approx(answer, rel=1e-3)
    assert len(parse(files["key.html"]).css(".pk-steps")) == len(SKILLS)


@slow
def test_problems_are_right_private_and_each_student_s_own():
    made = sheets.deal([roster.Student(f"Student {i}") for i in range(5)], list(SKILLS), "word", 2)
    problems = [problem for sheet in made for _, problem in sheet.problems]
    assert {p.key for p in problems}.isdisjoint(p.key for skill in SKILLS for p in dealt(skill))
    assert len({p.key for p in problems}) > 0.95 * len(problems)
    for problem in problems:
        assert_right(problem)


@slow
def test_make_passes_its_settings_on(tmp_path):
    (path := tmp_path / "Ann's $class.csv").write_text("Name\n")
    command = ["make", "--old-file=setup", "homework", f"ROSTER={path}", "SKILLS=bayes", "SEED=two words"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode and f"{path} lists no students" in result.stderr
    result = subprocess.run([*command, "SEED=$e"], cwd=ROOT, capture_output=True, text=True)
    assert "lists no students" in result.stderr  # and not that the seed is missing


def test_git_ignores_the_homework():
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    paths = ["homework/key.csv", "homework-1/key.csv", "sitekit/problems/homework/paper.py"]
    ignored = subprocess.run(["git", "check-ignore", *paths], cwd=ROOT, capture_output=True, text=True)
    assert ignored.stdout.split() == paths[:2]


def test_each_student_starts_a_new_page(run, tmp_path, page):
    run("Ann\nBo\nCy")
    page.goto((tmp_path / "homework" / "sheets.html").as_uri())
    texts = map(text_of, sheets_of(page))
    assert [names for text in texts if (names := re.findall(r"\b(?:Ann|Bo|Cy)\b", text))] == [
        ["Ann"],
        ["Bo"],
        ["Cy"],
    ]
