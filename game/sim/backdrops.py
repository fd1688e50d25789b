"""The places that a scene can be set in. game/gfx/scenery.py paints them."""

from game.text.language import _

# Each one's name in a file, and its label.
FROM_ABOVE = {"meadow": _("Meadow"), "lake": _("Lake"), "town": _("Town"), "space": _("Space")}
FROM_THE_SIDE = {
    "hills": _("Hills"),
    "canyon": _("Canyon"),
    "ice": _("Ice"),
    "cave": _("Cave"),
    "castle": _("Castle"),
}
BACKDROPS = FROM_ABOVE | FROM_THE_SIDE
