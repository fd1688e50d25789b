"""The acts and the levels, in the order that they are played."""

from typing import NamedTuple

from game.quest.boss import Boss
from game.quest.crates import Crates
from game.quest.gems import Gems
from game.quest.ice import Ice
from game.quest.lead import Lead
from game.quest.rings import Rings
from game.quest.traffic import Traffic
from game.quest.wall import Wall
from game.sim.contest import Contest
from game.text.language import _


class Act(NamedTuple):
    title: str
    backdrop: str  # of its part of the map, and of its last page
    ending: str


class Level(NamedTuple):
    key: str  # its name in the progress file, so never to be changed
    act: Act
    title: str
    source: str | type[Contest]  # the name of a world in assets/worlds, or a scene
    icon: str  # its sprite on the map
    lesson: str  # the scene or world that explains it
    goals: tuple[str, str, str]  # one for each star; the first wins the level
    hero: str = ""  # the name or tag of the body whose best run is shown as a ghost


POWERS = Act(
    _("Act 1: Powers"), "hills", _("The Glitch King is gone, and everything moves as it should.")
)
ACTS = (POWERS,)
LEVELS = tuple(
    Level(kind.key, POWERS, kind.about.title, kind, kind.icon, kind.lesson, kind.goals, "hero")
    for kind in (Gems, Traffic, Wall, Lead, Rings, Crates, Ice, Boss)
)
