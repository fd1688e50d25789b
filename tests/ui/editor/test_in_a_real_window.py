"""The one-minute world, by mouse alone. A twin with no window shows where to point."""

from dataclasses import replace

from game.formats.setups import save_setup
from game.formats.targets import read_target
from tests.ui import test_real_window as real
from tests.ui.editor.builder import Builder

pytestmark, desk = real.pytestmark, real.desk


def test_a_world_is_built_saved_and_reopened(desk, home, tmp_path, state):
    twin = Builder(paused=False)
    desk.start("sandbox", "--size", "1280x720")

    def move(at):
        return "mousemove", "--window", desk.window, *at, "sleep", 0.1

    def click(at):
        desk.xdo(*move(at), "click", 1)
        twin.click(at)

    def drag(start, end):
        desk.xdo(*move(start), "mousedown", 1, *move(end), "mouseup", 1)
        twin.drag(start, end)

    click(twin.tipped("Pause"))
    click(twin.find("Room").center)
    drag(twin.pixel((40, 30)), twin.pixel((600, 330)))
    for thing, place in ("Master", (300, 180)), ("Car", (390, 180)), ("Dragon", (100, 100)):
        drag(twin.find(thing).center, twin.pixel(place))
    drag(twin.tipped("Drag onto a body"), twin.at("car"))
    click(twin.latest("World"))
    click(twin.latest("Save"))
    desk.xdo(*move(twin.latest("OK")), "click", 1)

    (path,) = real.eventually(lambda: list(home.glob("sandbox*.toml")))
    world = read_target(str(path)).world
    assert {body.name: body.rules[0].to for body in world.bodies} == {
        "master": "pointer",
        "car": "master",
        "dragon": "car",
    }
    assert len(world.walls[0].points) == 5
    built = save_setup(twin.app.playback.arranged(), tmp_path / "twin.toml")
    assert state(path, "--frames", 200) == state(built, "--frames", 200)
    assert desk.quits_quietly(real.Q)

    # Reopened, it asks for its name once more, and then no longer.
    for picture in home.glob("*.png"):
        picture.unlink()
    desk.start(path)
    desk.xdo("key", "ctrl+s", "sleep", 0.2, "key", "Return", "sleep", 0.2)
    desk.xdo("key", "ctrl+a", "Delete", "ctrl+s")
    real.eventually(lambda: read_target(str(path)).world == replace(world, bodies=(), walls=()))
    assert desk.quits_quietly(real.Q)
