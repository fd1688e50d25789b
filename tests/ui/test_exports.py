import csv

import pygame
from PIL import Image, ImageSequence

from game.ui.exports import write_gif


def finish(u):
    """Returns the progress that was shown on the way."""
    u.app.shell.is_live, shown = True, []
    while u.app.shell.exports.jobs:
        shown.append(u.app.shell.exports.jobs[0].progress)
        u.wait(1)
    return shown


def test_a_screenshot_is_the_window(user, home):
    u = user("circle", (800, 600))
    u.press("F12", "F12")
    with Image.open(home / "circle-2.png") as picture:
        assert picture.size == (800, 600)


def test_the_csv_is_the_run_as_it_was_played_tweaks_and_all(user, home):
    u = user("velocity")
    u.wait(10)
    u.press("Shift+Right")
    u.wait(10)
    u.press("Ctrl+E", "R")
    finish(u)
    rows = list(csv.DictReader((home / "velocity-1.csv").read_text().splitlines()))
    assert (len(rows), float(rows[-1]["platinum x (px)"])) == (21, 40 + 65)


def test_a_gif_is_made_a_little_at_a_time_while_the_scene_goes_on(user, home):
    u = user("circle", (640, 480))
    u.wait(60)
    u.app.shell.is_live = True
    u.press("Ctrl+G")
    assert "Saving circle-1.gif" in u.look()
    shown = finish(u)
    assert len(shown) > 3 and shown == sorted(shown) and u.scene.frame > 60
    with Image.open(home / "circle-1.gif") as animation:
        assert animation.n_frames == 21


def test_a_home_that_cannot_be_written_is_reported_and_play_goes_on(user, home):
    u = user("circle")
    home.parent.write_text("a file, where the folder should be")
    for key in ("Ctrl+S", "F12", "Ctrl+E", "Ctrl+G", "F3"):
        u.press("Esc", key)
        finish(u)
        assert "Could not save" in u.reads(), key
    assert not u.app.shell.problem and u.app.shell.screen.theme == "light"


def test_exports_asked_for_together_are_all_made(user, home):
    u = user("circle", (640, 480))
    u.wait(30)
    u.app.shell.is_live = True
    u.press("Ctrl+G", "F12", "F12", "Ctrl+E")
    finish(u)
    assert {path.name[7:] for path in home.iterdir()} == {"1.gif", "1.png", "2.png", "1.csv"}


def test_a_gif_holds_each_picture_whole_and_is_written_as_it_goes(home):
    def pictures():
        for x in (0, 20, 20, 40):
            surface = pygame.Surface((60, 40))
            surface.fill((0, 0, 255))
            surface.fill((255, 0, 0), (x, 10, 20, 20))
            yield surface

    for _progress in write_gif(home / "a.gif", pictures(), 4):
        assert [path.suffix for path in home.iterdir()] == [".part"]
    with Image.open(home / "a.gif") as animation:
        assert (animation.info["duration"], animation.info["loop"]) == (50, 0)
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(animation)]
    assert frames == [pygame.image.tobytes(picture, "RGB") for picture in pictures()]


def test_a_scene_that_was_stopped_can_still_be_saved(user, home):
    u = user("circle")
    u.app.shell.problem = "It was stopped."
    u.press("Ctrl+S")
    assert (home / "circle-1.toml").exists()
