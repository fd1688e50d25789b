"""A slide as a task on paper: what is given, and each student's numbers and answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.formats import givens
from game.formats.deciding import AnswerSearch, moment_matters
from game.formats.decks import Slide
from game.formats.homework import Homework, Numbers
from game.formats.solutions import Solution, solution_of
from game.replay.steps import Steps


@dataclass(eq=False)
class Version:
    """The slide with one set of numbers. Students who draw the same numbers share it."""

    slide: Slide
    solution: Solution


@dataclass
class Task:
    number: int
    example: Version  # the one that the key works through
    given: frozenset[str] = frozenset()
    moment_matters: bool = False
    never: bool = False  # the example's event will not happen, however long it runs
    versions: dict[str, Version] = field(default_factory=dict)  # by student, if it varies

    def version_for(self, student: str) -> Version:
        return self.versions.get(student, self.example)

    def warnings(self) -> list[str]:
        versions = self.example, *self.versions.values()
        return list(dict.fromkeys(text for v in versions for text in v.solution.warnings))


def preparing(number: int, slide: Slide, students: Sequence[str]) -> Steps[Task]:
    task = Task(number, Version(slide, (yield from solution_of(slide))))
    samples = [task.example]
    if students and slide.vary:
        samples = yield from _dealing(task, students)
    task.given = slide.locked | frozenset(slide.vary)
    for sample in samples:
        task.given |= yield from AnswerSearch(sample.slide, task.given).running(sample.solution)
        task.moment_matters |= yield from moment_matters(sample.slide, sample.solution)
    if slide.ask and task.example.solution.value is None:
        task.never = yield from givens.never_happens(slide)
    return task


def _dealing(task: Task, students: Sequence[str]) -> Steps[list[Version]]:
    """Gives each student a version. Returns those in which to look for the givens.

    A constant may matter at one end of a range only, so both ends are among them.
    """
    homework = Homework(task.example.slide, task.example.solution)
    versions: dict[Numbers, Version] = {}

    def version(numbers: Numbers) -> Version:
        if numbers not in versions:
            versions[numbers] = Version(homework.variant(numbers), homework.solutions[numbers])
        return versions[numbers]

    if task.example.solution.value is None and task.example.slide.ask:
        task.example = version((yield from homework.draw("")))
    for student in students:
        task.versions[student] = version((yield from homework.draw(student)))
    return [task.example, *map(version, (yield from homework.extremes()))]
