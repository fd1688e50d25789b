"""A student's own rules in the editor: writing one, taking some from a file, and adding them."""

from collections.abc import Callable
from pathlib import Path

from game.formats import storage
from game.formats.targets import python_file
from game.rules.rule import Rule
from game.student import starters
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr
from game.ui import consent
from game.ui.editor.dropdown import Item
from game.ui.editor.words import Words
from game.ui.overlays.file_list import FileList
from game.ui.shell import Shell

_WROTE = _(
    "Your rule is in {file}\nOpen that in a text editor. Each time you save it, the world follows."
)


def own_rules(shell: Shell) -> list[type[Rule]]:
    return [rule for file in shell.code.files.values() for rule in file.rules.values()]


def ways_to_get_one(words: Words, add: Callable[[type[Rule]], None]) -> list[Item]:
    """The last items of Add a rule. `add` gives a rule to the body."""
    shell = words.shell

    def write(name: str) -> None:
        path = starters.create_rule(name, words.bench.world.units).resolve()
        shell.code.allow(path)  # we wrote every line of it, at the user's wish
        (rule,) = shell.code.load(path).rules.values()
        add(rule)
        shell.tell(tr(_WROTE, file=path), lambda: shell.tell(""))

    def ask_for_a_name() -> None:
        note = tr("One word, such as Gust or Magnet. It will be the name of a Python class.")
        words.ask(tr("What is the rule called?"), "", write, note)

    def choose_a_file() -> None:
        def take(path: Path) -> None:
            take_rules_from(shell, python_file(path))

        folder, title = storage.home().absolute(), _("Rules from a file…")
        shell.overlay = FileList(shell.controls, folder, take, title, (".py", ".py.txt"))

    writing = tr("Start a Python file with a rule of your own, and give it to this body.")
    taking = tr("Add the Push and Drive classes of a Python file to this list.")
    return [
        Item(tr("Write a rule…"), ask_for_a_name, writing, color="accent"),
        Item(tr("Rules from a file…"), choose_a_file, taking, color="accent"),
    ]


def take_rules_from(shell: Shell, file: Path) -> None:
    def say_what_came() -> None:
        if not (rules := shell.code.files[file].rules):
            raise UserError(tr("{file} has no Push or Drive class.", file=file.name))
        names = ", ".join(tr(rule.label) for rule in rules.values())
        shell.tell(tr("Select a body, and look under Add a rule for: {names}", names=names))

    consent.load_then(shell, file, say_what_came)
