"""Playing Dragon Master: which level is on, and where to go next."""

from game.formats.progress import Progress
from game.formats.shipped import find_setup
from game.gfx.controls import Action, Actions, table_of
from game.gfx.painter import Painter
from game.quest import LEVELS
from game.sim.setup import Setup
from game.text.language import _
from game.text.phrases import tr
from game.ui.play import hud
from game.ui.play.ending import Ending
from game.ui.play.goals import level_goals
from game.ui.play.honours import Honours
from game.ui.play.level_map import LevelMap
from game.ui.play.play_mode import PlayMode
from game.ui.play.popup import Button
from game.ui.shell import Shell


def level_setup(index: int) -> Setup:
    source = LEVELS[index].source
    return find_setup(source) if isinstance(source, str) else Setup(source)


class QuestMode(PlayMode):
    def __init__(self, shell: Shell, level: int | None) -> None:
        """`level` counts from 1. Without one it is the one just explained, or the next to win."""
        self.progress, level = Progress(), level or shell.explained_level
        shell.explained_level = None
        self.index = self.progress.next_level() if level is None else level - 1
        super().__init__(shell, self._honours())

    def _honours(self) -> Honours:
        return Honours(level_setup(self.index), self.progress, LEVELS[self.index].key)

    def greet(self, shows_map: bool) -> None:
        """The map comes first, so that a newcomer sees that there is a choice of acts."""
        if shows_map:
            self.show_map()

    def start(self, index: int) -> None:
        self.index, self.shell.overlay = index, None
        self.use(self.take_on(self._honours()))

    @property
    def hero(self) -> str:
        return LEVELS[self.index].hero

    def goals(self) -> list[str]:
        return level_goals(LEVELS[self.index])

    def mark(self) -> str:
        return ""

    def header(self) -> tuple[str, str]:
        return f"{self.index + 1} · {tr(LEVELS[self.index].title)}", super().header()[1]

    def ways_on(self, is_won: bool) -> list[Button]:
        ways = [Button("page_down", tr("Onward"))] * is_won
        ways += [Button("restart", tr("Try again")), Button("map", tr("Map"))]
        is_lost = not is_won and self.attempt.contest.outcome
        ways += [Button("page_down", tr("Skip"))] * bool(is_lost)
        ways += [Button("explain", tr("See how it works"))] * bool(self.attempt.contest.outcome)
        return ways + [Button("flip", tr("Remix"))] * bool(self.attempt.world)

    def draw_over(self, painter: Painter) -> None:
        best = self.honours.best
        if best and self.attempt.is_scored and not self.attempt.contest.outcome:
            hud.draw_ghost(painter, self.attempt, best.ghost, "fireball")

    def actions(self, usual: Actions) -> Actions:
        def explain() -> None:
            if self.attempt.contest.outcome:  # it leaves the game, so it waits for the end
                self.shell.explained_level = self.index + 1
                self.shell.navigator.open(find_setup(LEVELS[self.index].lesson))
                back = self.shell.navigator.open_quest
                self.shell.tell(tr("Shift+Tab goes back to the map."), back)

        places = usual["menu"].group
        own = [
            Action("map", "Shift+Tab", self.show_map, _("Map"), group=places, way_out=True),
            Action("explain", "Shift+H", explain, _("See how it works")),
        ]
        return super().actions(usual) | table_of(own)

    # From level to level.

    def turn_page(self, way: int) -> None:
        index, act = self.index + way, LEVELS[self.index].act
        is_last = index == len(LEVELS)
        ends_an_act = way > 0 and (is_last or LEVELS[index].act != act)
        if ends_an_act and self.progress.stars(self.index):
            onward = self.show_map if is_last else lambda: self.start(index)
            self.shell.overlay = Ending(self.controls, self.progress, act, onward)
        elif 0 <= index < len(LEVELS):
            self.start(index)
        else:
            self.show_map()

    def show_map(self) -> None:
        self.shell.overlay = LevelMap(self.controls, self.progress, self.index, self.start)
