"""Every quiz of our chapters, and every practice problem: its answer, its help and its marking."""

import re
from decimal import ROUND_DOWN, Decimal
from functools import partial

import pytest
from playwright.sync_api import expect

from probkit.steps import Step
from sitekit.problems.markup import marking
from sitekit.problems.practice.skills import SKILLS
from sitekit.problems.quiz.fence import read
from tests.oracles import assert_right
from tests.quizzes import CHAPTERS, dealt, every_problem, grader, posed, sources
from tests.site.reading import PHONE
from tests.site.student import answer_wrongly_then_rightly, submit

pytestmark = pytest.mark.slow

# Typing into every problem takes minutes, so the page is driven from inside, with no time to paint.
SUBMIT_ALL = """async ([skill, answers]) => {
  const results = [];
  for (const [i, attempts] of answers.entries()) {
    history.replaceState(null, "", `#${skill}-${i + 1}`);
    dispatchEvent(new Event("hashchange"));
    for (let turn = 0; turn < 10; turn++) await null;
    if (!document.querySelector(".practice-title").textContent.includes(` ${i + 1} of`)) throw "not opened";
    const form = document.querySelector(".quiz form");
    const fields = form.querySelectorAll("input");
    results.push(attempts.map((typed) => {
      typed.forEach((entry, j) => (fields[j][fields[j].type == "radio" ? "checked" : "value"] = entry));
      form.requestSubmit();
      return document.querySelector(".quiz-feedback").dataset.result;
    }));
    if (document.documentElement.scrollWidth > innerWidth) results.push(`${i + 1} is too wide`);
  }
  return results;
}"""


@pytest.fixture(scope="module")
def grade():
    with grader() as call:
        yield call


@pytest.fixture(scope="module")
def problems():
    return every_problem()


@pytest.fixture(scope="module")
def markings(problems):
    return [marking(problem) for problem in problems if problem.answers]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_has_three_questions_and_one_about_understanding(chapter):
    problems = posed(chapter)
    assert len({problem.key for problem in problems}) == len(problems) >= 3
    assert any(problem.choices and not problem.ask for problem in problems)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_s_answers_agree_with_brute_force(chapter):
    for source in sources(chapter):
        problem = read(source.replace("show: false", "show: true"))
        if problem.ask and not re.search("method:|readings:", source):  # a sampler's rules are in its story
            assert_right(problem)


def test_a_solution_ends_in_the_order_of_the_boxes(problems):
    for problem in filter(lambda problem: len(problem.columns) > 1, problems):
        assert problem.steps[-1].sheet.table.variables == tuple(problem.columns), problem.ask


def test_help_speaks_of_no_table_that_is_not_shown():
    worded = [
        problem for skill in SKILLS for problem in dealt(skill) if not (problem.tables or problem.drawing)
    ]
    assert len(worded) > 20
    assert [p.hint for p in worded if re.search(r"\b(table|row)s?\b", p.hint)] == []


def test_a_solution_opens_with_a_step_that_does_something(problems):
    """Its first table is not merely one of those given. Bayes' rule alone starts by naming its prior."""
    for problem in problems:
        first = problem.steps[0]
        if isinstance(first, Step) and first.sheet and first.title != "Prior":
            cells = [cells for cells, _ in first.sheet.cells()[1]]
            given = [[row.split() for row in str(table).splitlines()[1:]] for table in problem.tables]
            assert cells not in given, (problem.ask, first.title)


def cut(number, places):
    return str(Decimal(f"{number:.12f}").quantize(Decimal(10) ** -places, ROUND_DOWN))


@pytest.mark.parametrize(
    "write",
    [lambda x: f"{x:.2f}", lambda x: f"{round(x, 2):g}", lambda x: f"{x:.3f}", lambda x: cut(x, 3)],
    ids=["two decimals", "no final zero", "three decimals", "cut off"],
)
def test_no_right_answer_is_a_miss_or_a_slip(grade, markings, write):
    for marks in markings:
        typed = [write(answer) for answer in marks["answers"]]
        if any(map(float, typed)):
            _, rights, named = grade(typed, marks)
            assert False not in rights and not named, (typed, marks)


def test_every_answer_is_accepted_at_four_digits(grade, markings):
    for marks in markings:
        typed = [f"{answer:.{4 if answer < 1000 else 15}g}" for answer in marks["answers"]]
        assert all(grade(typed, marks)[1]), marks


def test_a_slip_is_named_only_if_the_whole_answer_fits_it(grade, markings):
    for marks in markings:
        rows = [marks["answers"], *marks["slips"]]
        for row, cell, off in ((r, c, o) for r in rows for c in range(len(r)) for o in (-0.01, 0.01)):
            numbers = [round(x, 2) + off * (i == cell) for i, x in enumerate(row)]
            for named in grade([f"{x:.2f}" for x in numbers], marks)[2]:
                leeway = 0.00501 if max(map(abs, numbers)) < 1 else 0.01  # 1.23 may be cut off
                assert numbers == pytest.approx(marks["slips"][named], abs=leeway), marks


@pytest.mark.parametrize("places", [2, 3, 12])
def test_every_slip_is_named_when_rounded(grade, markings, places):
    for marks in markings:
        for slip in marks["slips"]:
            typed = [f"{x:.{places}f}" for x in slip]
            numbers = list(map(float, typed))
            if any(numbers) and numbers != pytest.approx(marks["answers"], abs=0.501 * 10**-places):
                _, rights, named = grade(typed, marks)
                assert False in rights, (typed, marks)
                assert any(marks["slips"][i] == pytest.approx(slip, abs=10**-places) for i in named), marks


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_quiz_wrongly_and_rightly(page, site_url, chapter):
    page.goto(f"{site_url}course/{chapter}/")
    quizzes = page.query_selector_all(".quiz")
    assert len(quizzes) == len(sources(chapter)) > 0
    for quiz, problem in zip(quizzes, posed(chapter)):
        answer_wrongly_then_rightly(quiz, problem, partial(submit, page))
    expect(page.locator(".quiz-page")).to_contain_text(f"{len(quizzes)} of {len(quizzes)} solved")


@pytest.fixture(scope="module")
def phone(tabs, site_url):
    """The practice page, on which one student goes through every skill."""
    with tabs.lent(**PHONE, reduced_motion="reduce") as tab:
        tab.goto(f"{site_url}practice/")
        yield tab


@pytest.mark.parametrize("skill", SKILLS)
def test_every_problem_wrongly_and_rightly_on_a_phone(phone, skill):
    page, made = phone, dealt(skill)
    page.locator(f"[data-skill={skill}]").click()
    page.wait_for_selector(f"[data-skill={skill}][aria-current]")
    answer_wrongly_then_rightly(page.query_selector(".quiz"), made[0], partial(submit, page))
    attempts = [
        [[not choice.right for choice in p.choices], [choice.right for choice in p.choices]]
        if p.choices
        else [[f"{a + 0.2 * abs(a) + 0.03:.3g}" for _, a in p.answers], [f"{a:.4g}" for _, a in p.answers]]
        for p in made
    ]
    assert page.evaluate(SUBMIT_ALL, [skill, attempts]) == [["wrong", "right"]] * len(made)
    expect(page.locator(f"[data-skill={skill}]")).to_contain_text(f"{len(made)} of {len(made)} solved")
