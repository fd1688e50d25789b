"""What a slide gives and what it answers, in words. The wall and the worksheet share these."""

from collections.abc import Container, Iterable
from itertools import islice

from game.formats.decks import MOST_FRAMES, Slide
from game.formats.solutions import Solution
from game.replay.steps import Steps
from game.sandbox.prominence import idle_of_world
from game.sandbox.tuned import TunedWorld
from game.sandbox.vocabulary import units_of_reading
from game.sandbox.world import World
from game.sim.looks import label_of
from game.sim.measure import Reading
from game.sim.scene import Scene
from game.sim.units import format_quantity
from game.text.language import _
from game.text.numbers import board_figures
from game.text.phrases import tr

# These make a world run, and are in no textbook. What a material sets is given in its place.
_MACHINERY = ("speedup", "seed", "solid", "material", "ground")
_STARTS = {
    "x": _("Initial position x"),
    "y": _("Initial position y"),
    "vx": _("Initial horizontal velocity"),
    "vy": _("Initial vertical velocity"),
}


def never_happens(slide: Slide) -> Steps[bool]:
    """For an event that has no value at the slide's stop: it may only be still to come."""
    if slide.frames is None or slide.ask is None:
        return True
    scene = slide.setup.build()
    while scene.frame < MOST_FRAMES and not scene.is_over():
        yield from scene.advance_gradually()
        if slide.ask.read(scene).value is not None:
            return False
        yield
    return True


def answer_text(slide: Slide, answer: Reading | Solution, never: bool, readout: str) -> str:
    assert slide.ask
    if answer.value is not None:
        sign = "≈" if answer.is_rough else "="
        shown = format_quantity(answer.value, slide.ask.unit, readout)
        return f"{tr(slide.ask.label)} {sign} {shown}"
    return f"{tr(slide.ask.label)}: {no_answer(never)}"


def no_answer(never: bool) -> str:
    return tr("it never happens") if never else tr("it has not happened yet")


def is_worth_saying(slide: Slide, scene: Scene, name: str) -> bool:
    """A drag of 0, or a switch left alone, goes without saying, unless the slide speaks of it."""
    if (constant := scene.find_constant(name)) is None:
        return False
    if _is_the_answer(slide, name):
        return False
    if name in slide.vary:
        return True
    if slide.setup.world and name.rpartition(".")[2] in _MACHINERY:
        return False
    formula = slide.ask.formula if slide.ask else None
    if name in slide.setup.values or (formula and name in formula.names):
        return True
    if isinstance(scene, TunedWorld) and (own := scene.own_constants()):
        return name in own or name in slide.locked
    if isinstance(slide.setup.world, World) and name in idle_of_world(slide.setup.world):
        return False
    if isinstance(scene, TunedWorld) and scene.is_left_out(name):
        return False
    # In a world, a constant's default is whatever that world gives it.
    usual = constant.origin.default if slide.setup.world else constant.default
    is_plain = constant.is_switch or usual in (0, "none")
    return not is_plain or scene.constant_value(name) != usual


def _is_the_answer(slide: Slide, name: str) -> bool:
    """As when the class is asked for a mass."""
    world, ask = slide.setup.world, slide.ask
    if slide.frames and units_of_reading(name.partition(".")[2]):
        return False  # by then it is no longer what it started as
    measures = world.measures if isinstance(world, World) and ask else ()
    return any(ask and m.name == ask.name and m.read == name and not m.when for m in measures)


def values_for_the_figure(slide: Slide, scene: Scene) -> list[tuple[str, str]]:
    """Those that vary, unless a label has them already; each after the object that it is of."""
    world = slide.setup.world
    labels = world.labels if isinstance(world, World) else ()
    labelled = {f"{label.at}.mass" for label in labels if label.kind == "mass"}
    names = [name for name in slide.vary if name not in labelled and ("." in name or not labels)]
    said = equations(scene, [n for n in names if is_worth_saying(slide, scene, n)], slide.readout)
    return [(name.partition(".")[0], text) for name, text in said.items()]


def givens(slide: Slide, scene: Scene, names: Iterable[str], readout: str) -> dict[str, str]:
    """Those that the teacher chose are exact. A place left by a drag needs no ten digits."""
    said = [name for name in {*names, *slide.vary} if is_worth_saying(slide, scene, name)]
    chosen = {*slide.locked, *slide.vary, *slide.setup.values}
    return equations(scene, said, readout, rounded=set(said) - chosen)


def equations(
    scene: Scene, names: Iterable[str], readout: str = "scene", rounded: Container[str] = ()
) -> dict[str, str]:
    """“Gravity = 9.8 m/s²” for each name, in the scene's order."""
    wanted = set(names)
    owners = {name.partition(".")[0] for name in wanted if "." in name}
    # Walls and templates have constants too, though they are not among the objects.
    in_order = [name for name in scene.objects if name in owners] + sorted(owners)
    listed = [name for name in scene.list_constants(in_order) if name in wanted]
    found = {}
    for name in dict.fromkeys([*listed, *sorted(wanted)]):
        if constant := scene.find_constant(name):
            value = scene.constant_value(name)
            is_long = name in rounded and constant.is_number and float(f"{value:.6g}") != value
            with board_figures(False):
                shown = constant.show(value, is_long, readout)
            found[name] = f"{constant_label(scene, name)} = {shown}"
    return found


def moment(slide: Slide, scene: Scene) -> str:
    """When the answer is read."""
    if scene.units.time != "s":
        return tr("Read at frame") + f" {slide.frames}"
    with board_figures():
        return "t = " + format_quantity((slide.frames or 0) / scene.units.frames_per_time_unit, "s")


def constant_label(scene: Scene, name: str) -> str:
    """The teacher's own name for it; or else its label, with whose it is if there are several."""
    constant, (owner, dot, key) = scene.find_constant(name), name.partition(".")
    label = tr(constant.label) if constant else name
    is_plain = not dot or [*islice(scene.objects, 2)] == [owner]
    whose = label_of(owner, scene.objects.get(owner))
    if not isinstance(world := scene.world_plan, World):
        return label if is_plain else _owned(label, whose)
    if own := str(world.names.get(name, "")) or _symbol_of(world, name):
        return own
    if dot and key in _STARTS:
        across = f"{owner}.{'vy' if key == 'vx' else 'vx'}"
        is_all_of_it = key in ("vx", "vy") and not scene.constant_value(across)
        label = tr("Initial velocity") if is_all_of_it else tr(_STARTS[key])
    return label if is_plain else _owned(label, whose)


def _owned(label: str, whose: str) -> str:
    return f"{label}, {whose}" if label.endswith(")") else f"{label} ({whose})"


def _symbol_of(world: World, name: str) -> str:
    """A mass is called what its label in the figure calls it."""
    masses = (each for each in world.labels if each.kind == "mass" and f"{each.at}.mass" == name)
    return next((str(each.text) for each in masses if "{" not in str(each.text)), "")
