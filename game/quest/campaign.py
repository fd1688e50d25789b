"""The acts and the levels, in the order that they are played."""

from typing import NamedTuple

from game.quest.boss import Boss
from game.sim.contest import Contest
from game.text.language import _


class Act(NamedTuple):
    title: str
    summary: str  # what the player does in it, in a few words
    backdrop: str  # of its part of the map, and of its last page
    ending: str


class Level(NamedTuple):
    key: str  # its name in the progress file, so never to be changed
    act: Act
    title: str
    source: str | type[Contest]  # the name of a world in assets/worlds, or a scene
    icon: str  # its sprite on the map
    lesson: str  # the scene or world that explains it
    goals: tuple[str, ...]  # a star each, and the first wins. The world words any that are left out
    hero: str = ""  # the name or tag of the body whose best run is shown as a ghost


POWERS = Act(
    _("Act 1: Powers"),
    _("Fly, jump and aim, and change the numbers as you play"),
    "hills",
    _("The Glitch King is gone, and everything moves as it should."),
)
PARTS = Act(
    _("Act 2: Parts"),
    _("Place ramps, ropes and moons, and then press Start"),
    "canyon",
    _("Every egg is home, and the workshop is waiting."),
)
MACHINES = Act(
    _("Act 3: Machines"),
    _("Build with planks, wheels, ropes and motors. You can start here!"),
    "castle",
    _("Every machine ran. Now build a level of your own."),
)
ACTS = POWERS, PARTS, MACHINES
_A_GEM = _("Collect a gem")
_UNHURT, _GEMS, _FLAG = _("Lose no heart"), _("Collect every gem"), _("Reach the flag")

# fmt: off
LEVELS = (
    Level("gems", POWERS, _("Gem Lake"), "level01_gems", "gem", "dragon",
          (_GEMS, _("Finish in 30 seconds"), _("Fetch the ring from the lake")), "dragon"),
    Level("traffic", POWERS, _("Rush Hour"), "level02_traffic", "car", "circle",
          (_("Bring three eggs home"), _UNHURT, _("Take both locked gems")), "master"),
    Level("wall", POWERS, _("Over the Wall"), "level03_wall", "brick", "projectile",
          (_("Hit all five bugs"), _("Miss three times at most"), _("Never miss")), "fireball"),
    Level("lead", POWERS, _("Raiders"), "level04_lead", "ship_red", "turret",
          (_("Beat off the raid"), _("Let no ship through"), _("Never miss")), "fireball"),
    Level("rings", POWERS, _("Ring Flight"), "level05_rings", "ring", "bezier",
          (_("Fly through every ring"), _UNHURT, _GEMS), "flyer"),
    Level("crates", POWERS, _("Crate Run"), "level06_crates", "crate", "jump",
          (_FLAG, _UNHURT, _GEMS), "master"),
    Level("ice", POWERS, _("Thin Ice"), "level07_ice", "flag", "pilot",
          (_("Land three times"), _UNHURT, _("Finish in 30 seconds")), "ship"),
    Level("boss", POWERS, _("Glitch King"), Boss, "boss", "vectors",
          (_("Defeat the Glitch King"), _UNHURT, _("Miss five times at most")), "dragon"),
    Level("roll", PARTS, _("Egg Roll"), "level09_roll", "egg", "galton",
          (_("Bring five eggs home"), _("Lose no egg"), _A_GEM)),
    Level("bank", PARTS, _("Bank Shot"), "level10_bank", "fireball", "billiards",
          (_("Hit every bug"), _("Miss three times at most"), _("Never miss"))),
    Level("swing", PARTS, _("Rope Swing"), "level11_swing", "master", "pendulum_wave",
          (_FLAG, _A_GEM, _GEMS), "master"),
    Level("spring", PARTS, _("Catapult"), "level12_spring", "ball_heavy", "fountain",
          (_("Hit every bug"), _A_GEM, _GEMS), "ball"),
    Level("bait", PARTS, _("Treat Trail"), "level13_bait", "biscuit", "flock",
          (_FLAG, _GEMS, _("Finish in 8 seconds")), "whelp"),
    Level("nudge", PARTS, _("Curling"), "level14_nudge", "target", "cradle",
          (_("Clear the rink of eggs"), _("Lose no egg"), _("Finish in 15 seconds"))),
    Level("herd", PARTS, _("Round-up"), "level15_herd", "whelp", "flock",
          (_("Bring nine doves home"), _("Bring all twelve"), _("Finish in 20 seconds")), "master"),
    Level("tow", PARTS, _("Special Delivery"), "level16_tow", "dragon", "rope_bridge",
          (_FLAG, _UNHURT, _GEMS), "egg"),
    Level("moon", PARTS, _("Slingshot"), "level17_moon", "moon", "slingshot",
          (_("Reach every planet"), _A_GEM, _("Finish in 15 seconds"))),
    Level("maze", PARTS, _("The Long Way"), "level18_maze", "ship_gold", "hex_maze",
          (_("Make his way over 18 cells"), _("Make it over 20"), _("Make it over 22"))),
    Level("home", PARTS, _("Homecoming"), "level19_home", "star", "slingshot",
          (_("Bring ten eggs home"), _("Bring fourteen home"), _A_GEM), "dragon"),
    # Machines. Their worlds word the stars for economy, so that each target is written once.
    Level("gap", MACHINES, _("Mind the Gap"), "machine01_gap", "egg", "projectile",
          (_("Get the egg to the flag"),)),
    Level("lever", MACHINES, _("Heave-Ho"), "machine02_lever", "thing_seesaw", "seesaw",
          (_("Lift the whelp to the biscuit"),)),
    Level("pulley", MACHINES, _("Going Up"), "machine03_pulley", "part_rope", "atwood",
          (_("Get the egg to the flag"), _("Use only one weight"))),
    Level("cart", MACHINES, _("Home-Made Car"), "machine04_cart", "wheel", "incline",
          (_("Drive the master to the flag"),)),
    Level("bridge", MACHINES, _("Canyon Bridge"), "machine05_bridge", "thing_buggy", "beam",
          (_("Get the car to the flag"),)),
    Level("knock", MACHINES, _("Knock, Knock"), "machine06_swing", "ball_heavy", "skate_park",
          (_("Get the whelp to the flag"),)),
    Level("sledge", MACHINES, _("Dragon Tow"), "machine07_tow", "dragon_side", "pulled_block",
          (_("Get the egg to the flag"), _("Pull with 60 N at most"))),
    # The harder machines.
    Level("siege", MACHINES, _("The Siege"), "machine08_siege", "boss", "spring_launcher",
          (_("Knock the Glitch King off his tower"),)),
    Level("loop", MACHINES, _("Loop the Loop"), "machine09_loop", "ring", "loop",
          (_("Take the egg through the ring to the flag"),)),
    Level("landing", MACHINES, _("Soft Landing"), "machine10_landing", "egg", "stopping_distance",
          (_("Get the egg to the flag unbroken"),)),
    Level("overhang", MACHINES, _("Over the Edge"), "machine11_overhang", "dragon", "seesaw",
          (_("Get the egg to the dragon"),)),
    Level("well", MACHINES, _("Out of the Well"), "machine12_well", "wheel", "ladder",
          (_("Lift the whelp as high as the ring"),)),
    Level("chain", MACHINES, _("Chain Reaction"), "machine13_chain", "star", "dominoes",
          (_("Topple each domino, and get the egg home"),)),
)
# fmt: on
