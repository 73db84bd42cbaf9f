"""Configs, rosters, and what happens to a set after it is issued."""

import json

import pytest
import yaml
from on_page import unpacked
from support import ROOT, blank_answer, check, cli, make_set, model_answer, read, write

import dendrograde
from dendrograde import InputError
from exercises.generator import search
from exercises.sets.problem_set import load_set
from exercises.sets.roster import read_roster

ROSTER = "id,name,email\nS1001,Ada Okafor,ada@example.edu\n00742,Łukasz Wójcik,lw@example.edu\n"
SINGLE, OWN = (
    {"method": "single"},
    {"problem": {"method": "complete", "points": {"A": [1, 1], "B": [2, 3], "C": [7, 4]}}},
)


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_same_config_seed_and_roster_give_the_same_files(tmp_path):
    first, second = (files(make_set(tmp_path / name, SINGLE, OWN, roster=ROSTER, pdf=True)) for name in "ab")
    assert first == second
    private = {
        "key.json",
        "print.pdf",
        "handouts/00742/worksheet.pdf",
        "handouts/00742/answer.yaml",
        "solutions/S1001.pdf",
    }
    assert {"public/assignment.html", *(f"private/{name}" for name in private)} <= first.keys()


def test_without_a_seed_each_set_differs_but_can_be_extended(tmp_path):
    first, second = (load_set(make_set(tmp_path / name, seed=None)) for name in "ab")
    assert first.id != second.id and first.variants != second.variants
    assert load_set(make_set(tmp_path / "a", seed=None, count=4)).students[:3] == first.students


def test_late_students_change_nobody_and_get_new_problems(tmp_path):
    exercise = {"method": "single", "size": 4, "grid": 5}
    before = files(make_set(tmp_path, exercise, count=12) / "private" / "handouts")
    folder = make_set(tmp_path, exercise, roster="id\nlate1\ns003\n" + "".join(f"late{n}\n" for n in range(2, 13)))
    assert before.items() <= files(folder / "private" / "handouts").items()
    problem_set = load_set(folder)
    shapes = {
        tuple(sorted(map(float, problem_set.exercises(v)[0].problem.start.values()))) for v in problem_set.variants
    }
    assert len(problem_set.students) == len(shapes) == 24


def test_wording_and_rubric_may_change_and_an_exercise_may_be_voided(tmp_path):
    folder = make_set(tmp_path, SINGLE, OWN)
    answer, old = model_answer(folder, "s001"), load_set(folder)
    write(folder / "private" / "handouts" / "s002" / "answer.yaml", "my own notes")
    make_set(tmp_path, SINGLE, OWN | {"void": True}, title="Renamed", rubric={"decimals": 3})
    assert "Renamed" in blank_answer(folder, "s001") and blank_answer(folder, "s002") == "my own notes"
    assert load_set(folder).students == old.students
    result = dendrograde.grade(
        folder, write(tmp_path / "s001.yaml", answer.partition('  - exercise: "2"')[0]), tmp_path / "r", pdf=False
    )
    assert (result["students"][0]["score"], result["max_score"]) == (100, 100)


@pytest.mark.parametrize(
    ("exercises", "settings", "cause"),
    [
        ([SINGLE | {"size": 7}, OWN], {}, "Exercise 1 .* 'size' from 6 to 7"),
        ([SINGLE, {"problem": OWN["problem"] | {"method": "single"}}], {}, "Exercise 2 .* 'problem'"),
        ([SINGLE | {"ask": ["merges"]}, OWN], {}, "'ask'"),
        ([SINGLE], {}, "void: true"),
        ([SINGLE, OWN], {"seed": 8}, "'seed'"),
        ([SINGLE, OWN], {"versions": 2}, "'versions'"),
    ],
)
def test_nothing_may_alter_an_issued_problem(tmp_path, exercises, settings, cause):
    before = files(make_set(tmp_path, SINGLE, OWN))
    with pytest.raises(InputError, match=cause):
        make_set(tmp_path, *exercises, **settings)
    assert files(tmp_path / "set") == before


def test_points_for_each_exercise(tmp_path):
    problem_set = load_set(make_set(tmp_path, SINGLE | {"points": 60}, OWN, SINGLE | {"ask": [{"compare": "ward"}]}))
    assert [(each.name, each.points) for each in problem_set.settings] == [("1", 60), ("2", 20), ("3a", 10), ("3b", 10)]


def test_the_public_folder_and_the_blanks_give_nothing_away(tmp_path):
    folder = make_set(tmp_path, {"method": "divisive"}, SINGLE, roster=ROSTER)
    public = "".join(map(unpacked, (folder / "public").iterdir()))
    assert not any(secret.lower() in public.lower() for secret in ("S1001", "00742", "Okafor", "Wójcik", "example.edu"))
    blanks = [
        [
            {k: v for k, v in each.items() if k != "problem"}
            for each in yaml.safe_load(blank_answer(folder, s))["exercises"]
        ]
        for s in ("S1001", "00742")
    ]
    assert blanks[0] == blanks[1] and len({len(step["rounds"]) for step in blanks[0][0]["steps"]}) == 1


def test_a_handout_is_read_but_not_solved_or_marked(tmp_path):
    folder = make_set(tmp_path)
    path = write(tmp_path / "answer.yaml", model_answer(folder, "s001").replace("height: ", "height: x", 1))
    assert "will not be solved" in cli("solve", path, ok=False).err
    result = cli("check", path, "--json").json
    assert (result["status"], result["score"], result["marks"], len(result["unread"])) == ("not_marked", None, [], 1)
    assert {"exercise": "1", "item": "Starting matrix", "as": "15 values"} in result["read"]
    assert len(check(blank_answer(folder, "s001"))["blank"]) == 7


@pytest.mark.parametrize("method", ["average", "divisive"])
def test_hints_on_a_blank_handout_name_no_cluster_and_no_value(tmp_path, method):
    result = check(blank_answer(make_set(tmp_path, {"method": method}, self_check="hints"), "s001"))
    later = [mark for mark in result["marks"] if mark["part"] != "distances"]
    assert (
        result["hint"] == 3
        and later
        and not any(mark["clusters"] or any(map(str.isdigit, mark["message"])) for mark in later)
    )
    assert "Expected" not in json.dumps(result)


def test_self_check_full_marks_as_grade_does(tmp_path):
    rubric = {"weights": {"merges": 70}, "exact": True}
    folder = make_set(tmp_path, SINGLE | {"points": 7}, OWN | {"points": 3}, self_check="full", rubric=rubric)
    answer = write(tmp_path / "s001.yaml", model_answer(folder, "s001").replace("height: ", "height: 1+", 1))
    assert (
        check(read(answer))["score"]
        == dendrograde.grade(folder, answer, tmp_path / "r", pdf=False)["students"][0]["score"]
        < 10
    )


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Ada Okafor\n",
        "```csv\nid,name\n007,Ada\u00a0Okafor\n```\n",
        "\ufeffName;Student ID\r\nAda Okafor;007\r\n;\r\n",
        "Class list, spring\n\nLast name\tFirst name\tStudent number\nOkafor\tAda\t 007 \n",
        'sep=;\nid;name\n="007";Ada Okafor\n="007";Ada Okafor\n',
        'Student,ID,SIS User ID,Section\n,,,\n    Points Possible,,,\nAda Okafor,007,x,A\n"Student, Test",9,,A\n',
        'Identifier,"Full name","ID number"\nParticipant 5,Ada Okafor,007\n',
        '"Last Name","First Name","Username","Student ID"\nOkafor,Ada,ao,007\n',
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#007,Okafor,Ada,#\n",
    ],
)
def test_rosters_as_people_export_them(text, tmp_path):
    assert [(each.id, each.name) for each in load_set(make_set(tmp_path, OWN, roster=text)).students] == [
        ("007", "Ada Okafor")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n1,Ada\n1,Bo\n", "line 3: The id '1' is also on line 2"),
        ("id,name\n,Ada\n2,Bo\n", "line 2: 'Ada' has no id"),
        ("who,name\n1,Ada\n", "--id-column"),
        ("id,name\n", "no students"),
        ("id\n1.23E+11\n", "rounded"),
        ("id,name\n1,In\ufffds\n", "UTF-8"),
    ],
)
def test_a_bad_roster_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(text)


def test_ids_never_collide_or_escape_as_file_names(tmp_path):
    ids = ["../../x", "a/b", "a_b", "ab", "AB", "CON", "..", "-rf", "x" * 150, "=1+1", "李", "NO", "010"]
    folder = make_set(tmp_path, roster="id\n" + "\n".join(ids))
    names = [path.name.casefold() for path in (folder / "private" / "handouts").iterdir()]
    assert (
        len(set(names)) == len(ids)
        and "con" not in names
        and {p.name for p in tmp_path.iterdir()} == {"set", "roster.csv"}
    )
    graded = dendrograde.grade(folder, folder / "private" / "solutions", tmp_path / "results", pdf=False)
    assert {each["student"]: each["score"] for each in graded["students"]} == dict.fromkeys(ids, 100)


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("title: x\nexercise:\n- method: single", 2, "Did you mean 'exercises'"),
        ("exercises:\n- method: single\n  szie: 5", 3, "Did you mean 'size'"),
        ("exercises:\n- method: singel", 2, "Did you mean 'single'"),
        ("exercises:\n- method: single\n  size: 21", 3, "3 to 20"),
        ("exercises:\n- method: ward\n  metric: manhattan", 2, "needs Euclidean"),
        ("exercises:\n- method: single\n  size: 12\n  distances: integer", 3, "integer-merges"),
        ("exercises:\n- method: single\n  features: [inversion]", 3, "Only centroid and median"),
        ("exercises:\n- method: single\n  ask: [updates]", 3, "Add 'merges'"),
        ("exercises:\n- method: single\n  points: {A: [1]}", 3, "under 'problem:'"),
        ("exercises:\n- method: single\nrubric: {follow_through: 2}", 3, "0 to 1"),
        ("exercises:\n- method: single\n   size: 5", 3, "not valid YAML"),
        ("exercises:\n- method: single\nfont: nothing.ttf", 3, "no font file"),
    ],
)
def test_a_bad_config_gets_its_file_line_cause_and_fix(tmp_path, text, line, told):
    error = cli(
        "generate", write(tmp_path / "config.yaml", text), "--count", 2, "--out", tmp_path / "set", ok=False
    ).err
    assert f"config.yaml, line {line}:" in error and told in error


@pytest.mark.parametrize(
    ("body", "line", "told"),
    [
        ("distances:\n  - [0, 2]\n  - [3, 0]", 5, "not symmetric: B to A is 3, but A to B is 2"),
        ("distances:\n  - [0, -2]\n  - [-2, 0]", 4, "negative"),
        ("distances:\n  - [0, 2, 1]\n  - [2, 0]\n  - [1, 2, 0]", 5, "Row B has 2 values"),
        ("points:\n    A: [0]\n    B: [2]\n    A: [9]", 6, "'A' is used twice"),
        ("points:\n    A: [0, 1]\n    B: [2]", 5, "B has 1 coordinates"),
        ("points: {A: (1, 2), B: (3, 4, 5)}", 3, "B has 3 coordinates"),
        ("points: [1]", 3, "2 to 150"),
        (f"points: {list(range(151))}", 3, "2 to 150"),
        ("points: [1, x]", 3, "'x'"),
        ("metrc: cosine", 3, "Did you mean 'metric'"),
        ("similarities: [[1, 0.5], [0.5, 1]]", 2, "not similarities"),
        ("distances: [[1], [5, 1]]", 3, "no set of points"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_problem_gets_its_file_line_cause_and_fix(tmp_path, body, line, told):
    error = cli("solve", write(tmp_path / "p.yaml", f"problem:\n  method: ward\n  {body}\n"), ok=False).err
    assert f"p.yaml, line {line}:" in error and told in error


def test_init_writes_the_projects_config_and_every_commented_key_works(tmp_path):
    path = tmp_path / "config.yaml"
    cli("init", "--out", path)
    assert read(path) == read(ROOT / "config.yaml") and "already exists" in cli("init", "--out", path, ok=False).err
    lines = [line for line in read(path).splitlines()[1:] if "font:" not in line and "Your own" not in line]
    write(path, "\n".join(line.replace("# ", "", 1) if line.lstrip().startswith("#") else line for line in lines))
    assert "4 students" in cli("generate", path, "--out", tmp_path / "set").out


def test_the_number_of_processes_changes_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "PROBLEMS_PER_JOB", 10)
    config = {"seed": 1, "exercises": [{"method": "average", "size": 4, "ask": ["cut_height", "cophenetic"]}]}
    files = []
    for jobs in (1, 2):
        out = tmp_path / str(jobs)
        dendrograde.generate(config, out / "set", count=34, jobs=jobs)
        handed_in = tmp_path / "1" / "set" / "private" / "solutions"  # the same each time, since files' dates are kept
        dendrograde.grade(out / "set", handed_in, out / "results", jobs=jobs)
        files.append({path.relative_to(out): path.read_bytes() for path in out.rglob("*.*")})
    assert len(files[0]) > 200 and files[0] == files[1]
