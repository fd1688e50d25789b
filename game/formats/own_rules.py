"""Which class a [[body.rule]] means: one of ours, or a student's."""

from pathlib import Path

from game.formats.code_files import Code, name_for
from game.formats.toml_file import LocatedError, Table
from game.rules import RULES
from game.rules.rule import Rule
from game.sandbox.check import NO_RULE
from game.sandbox.world import RulePlan
from game.text.language import _
from game.text.phrases import tr

_IF_OWN = _('If it is a rule of your own, add file = "mine.py" under it, or use --with mine.py')


def rule_class_of(row: Table, code: Code) -> type[Rule]:
    """With no `file`, a student's rule may be in any file that the user has let run."""
    row = row.leniently()
    if "file" in row:
        with row.about("file"):
            file = code.file_called(row.typed("file", str, row.data["file"], 'file = "mine.py"'))
        if not file.rules:
            row.refuse("file", tr("{file} has no Push or Drive class.", file=file.path.name))
        return file.rules[row.choice("do", file.rules, complaint=NO_RULE)]
    known = RULES | code.rules() if code.files else RULES
    row.need("do")
    try:
        return known[row.choice("do", known, complaint=NO_RULE)]
    except LocatedError as error:
        raise LocatedError(f"{error} {tr(_IF_OWN)}") from None


def file_of(rule: RulePlan, folder: Path | None) -> str:
    """Its `file` key, in a file that is saved in `folder`. One of our rules has none."""
    file = rule.rule_class.student_file
    return name_for(file, folder) if file else ""


def names_own_rules(table: Table) -> bool:
    bodies = table.leniently().tables("body")
    rows = (row.leniently() for body in bodies for row in body.leniently().tables("rule"))
    return any(str(row.data.get("do")).strip().lower() not in RULES for row in rows)
