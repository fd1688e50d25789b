"""Nothing built is lost: work is kept while something else is open, and drafted as it goes."""

import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path

from game.formats import drafts, storage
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


@dataclass(eq=False)
class Work:
    origin: Setup  # as it was opened
    source: Path | None = None  # the file that it came from
    file: Path | None = None  # where it is saved, once that has been asked
    text: str = ""  # of the source, as it was opened or last saved
    draft: Path | None = None
    stored: Setup | None = None  # as it was opened or last saved, in the scene's own spelling
    latest: Setup | None = None
    drafted: Setup | None = None  # the last that was sent to be drafted
    in_draft: Setup | None = None  # the last that got there
    mark: str = field(default_factory=drafts.new_mark)

    @property
    def is_from_a_draft(self) -> bool:
        return self.source is not None and self.source.parent == drafts.folder()

    @property
    def is_changed(self) -> bool:
        return self.latest is not None and _differ(self.latest, self.stored)

    @property
    def is_built(self) -> bool:
        """A scene whose constants were only tuned is not worth a draft."""
        return bool(self.draft or (self.latest and (self.latest.world or self.latest.placed)))

    @property
    def is_only_in_memory(self) -> bool:
        is_drafted = self.latest is not None and not _differ(self.latest, self.in_draft)
        return self.is_built and self.is_changed and not is_drafted

    def was_changed_elsewhere(self) -> bool:
        """Whether saving would undo what an editor, or another window, has done to its file."""
        if not self.source or (text := _text_of(self.source)) in ("", self.text):
            return False
        with contextlib.suppress(UserError):  # its comments may change: they are kept
            return parse(text, "")[0] != parse(self.text, "")[0]
        return True

    def name(self, setup: Setup) -> str:
        """A new world has no name, so it goes by what is in it."""
        stem, world = self.source.stem if self.source else setup.stem, setup.world
        if not self.source and isinstance(world, World) and stem == World.scene_name:
            things = [LOOKS[body.look].label for body in world.bodies if not body.template]
            kinds = [*dict.fromkeys(things + [_("Wall")] * len(world.walls))] or [_("New world")]
            return ", ".join(map(tr, kinds[:_KINDS_IN_A_NAME]))
        return stem

    def draft_path(self, setup: Setup) -> Path:
        if self.draft and self.source:
            return drafts.folder() / self.draft.name
        return drafts.folder() / f"{self.name(setup)}.{self.mark}.toml"


class Works:
    def __init__(self, keeps_drafts: bool) -> None:
        self.current: Work | None = None
        self.just_left: Work | None = None  # unsaved, and its maker has not been told where it is
        self._aside: list[Work] = []
        self._left: list[Work] = []  # it will not be taken up again, except from its draft
        self._keeps_drafts = keeps_drafts
        # Writing a large world takes several frames, so it is done beside them.
        self._writer = ThreadPoolExecutor(1)
        self.failure = ""  # why the last draft could not be written
        self._has_complained = False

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
            work.draft, work.stored = source, Setup(setup.scene)
            work.drafted = work.in_draft = setup
        return setup

    def put_down(self) -> None:
        if self.current and self.current.is_changed:
            self._aside.append(self.current)
            self.just_left = self.current
        self.current = None

    def leave_as_a_draft(self, origin: Setup) -> None:
        """So that this opens afresh next time. What was built on it stays among the drafts."""
        self.put_down()
        left = [work for work in self._aside if not _differ(work.origin, origin)]
        self._aside = [work for work in self._aside if work not in left]
        self._left = [work for work in (*self._left, *left) if work.is_only_in_memory]

    def note(self, setup: Setup) -> None:
        """Say how the work stands. If something was built, and is not saved, it is drafted."""
        work = self.current = self.current or Work(setup)
        work.latest, work.stored = setup, work.stored or setup
        if self._keeps_drafts and work.is_built and _differ(setup, work.drafted or work.stored):
            self._ask_for_a_draft(work)
        if self.failure and not self._has_complained:
            self._has_complained = True
            raise storage.CannotSave(f"{tr('No draft of your work can be kept.')} {self.failure}")

    def save(self, work: Work, setup: Setup, path: Path) -> None:
        work.file = work.source = save_setup(setup, path)
        work.text = _text_of(work.file)
        work.origin, work.stored, work.latest, work.drafted = as_saved(setup), setup, setup, None
        self._aside = [other for other in self._aside if other is not work]
        self._writer.submit(self._draft, work, None).result()
        drafts.offer_none_so_far()  # its earlier versions are kept, but they are not news

    def renew(self, renewed: Callable[[Setup], Setup]) -> None:
        """A student's file has been run again. That alone changes nobody's work."""
        self.finish()
        for work in filter(None, [self.current, *self._aside, *self._left]):
            work.origin = renewed(work.origin)
            work.latest = work.latest and renewed(work.latest)
            # What is on the disk stays as it was if a rule was renamed, or lost a constant.
            work.stored = _renewed_on_disk(work.stored, renewed)
            work.drafted = _renewed_on_disk(work.drafted, renewed)
            work.in_draft = _renewed_on_disk(work.in_draft, renewed)

    def discard(self, draft: Path) -> None:
        self.finish()
        for work in filter(None, [*self._aside, self.current]):
            if work.draft == draft:
                work.draft, work.stored = None, work.latest
        self._aside = [work for work in self._aside if work.is_changed]
        drafts.discard(draft)

    def finish(self) -> None:
        """Wait until every draft is on the disk."""
        self._writer.submit(int).result()

    def stored_nowhere(self) -> list[Work]:
        """The work that quitting would lose, even after one more try at its draft."""
        self.finish()
        works = [work for work in (self.current, *self._aside, *self._left) if work]
        for work in works:
            if self._keeps_drafts and work.is_only_in_memory:
                self._ask_for_a_draft(work)
        self.finish()
        return [work for work in works if work.is_only_in_memory]

    def _ask_for_a_draft(self, work: Work) -> None:
        work.drafted = work.latest
        self._writer.submit(self._draft, work, work.latest)

    def _draft(self, work: Work, setup: Setup | None) -> None:
        if setup is not work.drafted:  # a later one is waiting
            return
        old = work.draft
        try:
            text = toml_text(file_data(setup)) if setup and _differ(setup, work.stored) else ""
            if old and setup:
                drafts.keep_version(old, text)
            work.draft = storage.write(work.draft_path(setup), text) if setup and text else None
            work.in_draft, self.failure, self._has_complained = setup, "", False
            if old and old != work.draft:
                old.unlink(missing_ok=True)
        except (UserError, OSError) as error:
            self.failure = str(error)


def _renewed_on_disk(setup: Setup | None, renewed: Callable[[Setup], Setup]) -> Setup | None:
    if setup is None or (new := renewed(setup)) is setup:
        return setup
    return new if not setup.world or file_data(new) == file_data(setup) else setup


def _text_of(path: Path) -> str:
    with contextlib.suppress(UserError):
        return read_text(path)
    return ""


def _differ(a: Setup, b: Setup | None) -> bool:
    """Which instruments are on is not work."""
    return b is None or _WORK(a) != _WORK(b)
