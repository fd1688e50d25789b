"""Nothing built is lost: work is kept while something else is open, and drafted as it goes."""

import contextlib
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path

from game.formats import storage
from game.formats.decoding import read_text
from game.formats.setups import as_saved, file_data, save_setup
from game.formats.toml_editing import toml_text
from game.formats.toml_syntax import parse
from game.sandbox.vocabulary import LOOKS
from game.sandbox.world import World
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

_WORK = attrgetter("scene", "values", "placed", "world")
_KINDS_IN_A_NAME = 3


def drafts_folder() -> Path:
    return storage.home().absolute() / "drafts"


@dataclass(eq=False)
class Work:
    origin: Setup  # as it was opened
    source: Path | None = None  # the file that it came from
    file: Path | None = None  # where it is saved, once that has been asked
    text: str = ""  # of the source, as it was opened or last saved
    draft: Path | None = None
    stored: Setup | None = None  # as it was opened or last saved, in the scene's own spelling
    latest: Setup | None = None
    drafted: Setup | None = None
    mark: str = field(default_factory=lambda: uuid.uuid4().hex[:6])  # no two drafts share a name

    @property
    def is_from_a_draft(self) -> bool:
        return self.source is not None and self.source.parent == drafts_folder()

    @property
    def is_changed(self) -> bool:
        return self.latest is not None and _differ(self.latest, self.stored)

    def was_changed_elsewhere(self) -> bool:
        """Whether saving would undo what an editor, or another window, has done to its file."""
        if not self.source or (text := _text_of(self.source)) in ("", self.text):
            return False
        with contextlib.suppress(UserError):  # its comments may change: they are kept
            return parse(text, "")[0] != parse(self.text, "")[0]
        return True

    def draft_path(self, setup: Setup) -> Path:
        """A new world has no name, so its draft goes by what is in it."""
        if self.draft and self.source:
            return self.draft
        stem, world = self.source.stem if self.source else setup.stem, setup.world
        if not self.source and isinstance(world, World) and stem == World.scene_name:
            things = [LOOKS[body.look].label for body in world.bodies if not body.template]
            kinds = [*dict.fromkeys(things + [_("Wall")] * len(world.walls))] or [_("New world")]
            stem = ", ".join(map(tr, kinds[:_KINDS_IN_A_NAME]))
        return drafts_folder() / f"{stem}.{self.mark}.toml"


class Works:
    def __init__(self, keeps_drafts: bool) -> None:
        self.current: Work | None = None
        self.just_left: Work | None = None  # unsaved, and its maker has not been told where it is
        self._aside: list[Work] = []
        self._keeps_drafts = keeps_drafts
        # Writing a large world takes several frames, so it is done beside them.
        self._writer = ThreadPoolExecutor(1)
        self._failure = ""

    def take_up(self, setup: Setup, source: Path | None = None) -> Setup:
        """Returns what to show: the setup, or the work that was left unsaved on it."""
        left = self.current
        self.put_down()
        for work in reversed(self._aside):
            # To open the very file that is open is to ask for what it says.
            is_same = work.source == source and not (source and work is left)
            is_same &= not _differ(work.origin, setup)
            if work.latest and (is_same or (source and source == work.draft)):
                self._aside.remove(work)
                self.current = work
                return work.latest
        self.current = Work(setup, source, text=_text_of(source) if source else "")
        if self.current.is_from_a_draft:
            work = self.current
            work.draft, work.drafted, work.stored = source, setup, Setup(setup.scene)
        return setup

    def put_down(self) -> None:
        if self.current and self.current.is_changed:
            self._aside.append(self.current)
            self.just_left = self.current
        self.current = None

    def leave_as_a_draft(self, origin: Setup) -> None:
        """So that this opens afresh next time. What was built on it stays among the drafts."""
        self.put_down()
        self._aside = [work for work in self._aside if _differ(work.origin, origin)]

    def note(self, setup: Setup) -> None:
        """Say how the work stands. If something was built, and is not saved, it is drafted."""
        work = self.current = self.current or Work(setup)
        work.latest, work.stored = setup, work.stored or setup
        if self._failure and self._keeps_drafts:
            self._keeps_drafts = False  # so it is said once
            raise UserError(f"{tr('No draft of your work can be kept.')} {self._failure}")
        is_built = setup.world is not None or setup.placed or work.draft
        if self._keeps_drafts and is_built and _differ(setup, work.drafted or work.stored):
            work.drafted = setup
            self._writer.submit(self._draft, work, setup)

    def save(self, setup: Setup, path: Path) -> None:
        work = self.current = self.current or Work(setup)
        work.file = work.source = save_setup(setup, path)
        work.text = _text_of(work.file)
        work.origin, work.stored, work.latest, work.drafted = as_saved(setup), setup, setup, None
        self._writer.submit(self._draft, work, None).result()

    def discard(self, draft: Path) -> None:
        self.finish()
        for work in filter(None, [*self._aside, self.current]):
            if work.draft == draft:
                work.draft, work.stored = None, work.latest
        self._aside = [work for work in self._aside if work.is_changed]
        with contextlib.suppress(OSError):
            draft.unlink()

    def finish(self) -> None:
        """Wait until every draft is on the disk."""
        self._writer.submit(int).result()

    def _draft(self, work: Work, setup: Setup | None) -> None:
        if setup is not work.drafted:  # a later one is waiting
            return
        old = work.draft
        try:
            if setup and _differ(setup, work.stored):
                work.draft = storage.write(work.draft_path(setup), toml_text(file_data(setup)))
            else:
                work.draft = None
            if old and old != work.draft:
                old.unlink(missing_ok=True)
        except (UserError, OSError) as error:
            self._failure = str(error)


def draft_to_offer() -> Path | None:
    """The newest draft, unless it has been offered before."""
    mark = drafts_folder() / ".offered"
    with contextlib.suppress(OSError, ValueError):
        newest = max(drafts_folder().glob("*.toml"), key=lambda path: path.stat().st_mtime)
        if not mark.exists() or mark.stat().st_mtime < newest.stat().st_mtime:
            mark.touch()
            return newest
    return None


def _text_of(path: Path) -> str:
    with contextlib.suppress(UserError):
        return read_text(path)
    return ""


def _differ(a: Setup, b: Setup | None) -> bool:
    """Which instruments are on is not work."""
    return b is None or _WORK(a) != _WORK(b)
