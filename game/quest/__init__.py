"""Dragon Master: a campaign whose levels are scenes."""

from game.quest.boss import Boss
from game.quest.crates import Crates
from game.quest.gems import Gems
from game.quest.ice import Ice
from game.quest.lead import Lead
from game.quest.level import Level
from game.quest.rings import Rings
from game.quest.traffic import Traffic
from game.quest.wall import Wall

LEVELS: tuple[type[Level], ...] = (Gems, Traffic, Wall, Lead, Rings, Crates, Ice, Boss)
