"""A level that is copied as Python is still a challenge."""

from game.formats import storage
from game.formats.setups import save_setup
from game.formats.shipped import find_setup, world_paths
from game.formats.targets import read_file
from game.sandbox import proof
from game.sim.inputs import Inputs
from game.student import starters
from game.student.loader import load_file
from game.student.renewing import as_a_level
from tests.machines import BRIDGE, DECK, STRUT
from tests.ui.editor.builder import Builder

LEVELS = [name for name, path in world_paths().items() if "[challenge" in path.read_text("utf-8")]


def test_every_level_keeps_all_of_its_challenge(tmp_path):
    assert len(LEVELS) > 15
    for name in LEVELS:
        level = find_setup(name).world
        copy = as_a_level(load_file(starters.create(tmp_path / f"{name}.py", name)).scene).world
        assert copy.challenge == level.challenge, name
        assert proof.fingerprint(copy) == proof.fingerprint(level), name


def test_check_finds_it_and_the_window_has_its_goal_and_tray(tmp_path, command):
    with_parts = (name for name in LEVELS if find_setup(name).world.challenge.parts)
    name = min(with_parts, key=lambda name: len(find_setup(name).world.bodies))
    path = starters.create(tmp_path / "mine.py", name)
    u, original = Builder(path), Builder(name)
    assert u.app.mode.tray and u.app.mode.goals() == original.app.mode.goals()
    assert u.app.mode.header() == original.app.mode.header()
    u.press("F5")
    assert "save mine.py to see your changes" in u.look()
    u.press("F5")
    text = path.read_text("utf-8")
    storage.write(path, text.replace('win="', 'win="time > 0 or '))
    u.wait(12)
    assert u.app.mode.attempt.goal.win.startswith("time > 0") and u.app.mode.tray
    code, out, _err = command("check", path)
    assert code == 0 and "Proven" in out and "It wins itself" in out


def test_a_machines_zones_anchors_and_parts_come_along_with_its_proof(mine, command, tmp_path):
    level = read_file(mine(BRIDGE, "bridge.toml"))
    run = proof.record(level, lambda scene: Inputs(), parts=[*DECK, STRUT], frames=300)
    level, path = proof.proven(level, run), tmp_path / "mine.py"
    assert command("new", path, "--from", save_setup(level))[0] == 0
    assert as_a_level(load_file(path).scene).world.challenge == level.world.challenge
    assert command("check", path)[0] == 0
