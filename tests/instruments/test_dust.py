import pygame
import pytest

from game.formats import storage
from game.instruments import world_view
from game.sandbox.strain import alarm_color

DROP = """
units = "metres"
gravity = 9.8
body = [
  { name = "a", shape = "box", y = 1, vy = -6, material = "metal", restitution = 0 },
  { name = "b", shape = "box", x = 3, rule = [{ do = "rope", to = [3, 5], breaks_at = 10 }] },
]
wall = [{ points = [[-3, 0], [2, 0]] }]
"""


@pytest.mark.parametrize(
    ("backdrop", "is_reduced", "has_dust", "sounds"),
    [("hills", False, True, ["clink"]), ("hills", True, False, ["clink"]), ("", False, False, [])],
)
def test_a_game_has_dust_and_knocks_and_a_flat_figure_has_neither(
    user, home, monkeypatch, backdrop, is_reduced, has_dust, sounds
):
    u = user(storage.write(home / "drop.toml", f'backdrop = "{backdrop}"{DROP}'), (800, 600))
    shell, puffs, heard = u.app.shell, [], []
    shell.is_live = True
    shell.change_settings(sound=True, reduced_motion=is_reduced)
    monkeypatch.setattr(world_view, "draw_dust", lambda *arguments: puffs.append(arguments))
    monkeypatch.setattr(shell.sounds, "play", lambda name, _volume=1: heard.append(name))
    while u.scene.frame < 12:
        u.app.update(4)  # as on a slow computer
    u.look()
    assert (bool(puffs), heard) == (has_dust, sounds)
    assert pygame.mask.from_threshold(shell.screen.surface, alarm_color(1), (2, 2, 2)).count() > 50
