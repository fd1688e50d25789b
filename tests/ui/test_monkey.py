from dataclasses import replace

import pygame
import pytest

from game.formats import storage
from game.formats.shipped import find_setup
from game.text.parsing import UserError
from tools.monkey import Monkey, places


@pytest.fixture
def monkey(tmp_path):
    yield Monkey(seed=7, folder=tmp_path)
    pygame.display.quit()


def test_a_monkey_breaks_nothing_in_any_scene_deck_or_level(monkey):
    result = monkey.play(50 * len(places(monkey.window.app)), events_a_place=50)
    assert result.events > 3000 and result.files > 0


@pytest.mark.parametrize("harm", ["overwritten", "gone"])
def test_a_monkey_tells_saving_a_world_again_from_losing_it(monkey, home, harm):
    app, path, world = monkey.window.app, home / "mine.toml", find_setup("sandbox")
    app.open(world)
    for show in ((), ("trails",)):
        app.shell.works.save(app.shell.works.current, replace(world, show=show), path)
        monkey.check_files()
    assert "trails" in path.read_text(encoding="utf-8")
    app.open(find_setup("jump"))
    monkey.check_files()
    if harm == "gone":
        path.unlink()
    else:
        path.write_text('scene = "jump"')
    with pytest.raises(AssertionError, match=harm):
        monkey.check_files()


def test_a_monkey_notices_a_place_that_is_not_a_number(monkey):
    monkey.window.app.open(find_setup("dragon"))
    monkey.check_numbers()
    monkey.window.app.playback.scene.objects["dragon"].mX = float("nan")
    with pytest.raises(AssertionError, match="dragon is NaN"):
        monkey.check_numbers()


def test_a_monkey_notices_a_new_deck_that_does_not_open(monkey, home):
    storage.write(home / "mine.toml", '[[slide]]\nscene = "nowhere"\n')
    with pytest.raises(UserError, match="nowhere"):
        monkey.check_files()
