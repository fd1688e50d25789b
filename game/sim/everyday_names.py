"""The names of the things in textbook problems, so that they are shown in the reader's language.

A world's formulas need each name as it was typed. Any name that is not here is shown that way too.
"""

from game.text.language import _

EVERYDAY_NAMES = frozenset({
    _("beam"), _("bird"), _("block"), _("boat"), _("bob"), _("bucket"), _("buffer"), _("cabin"),
    _("car"), _("ceiling"), _("cliff"), _("climber"), _("comet"), _("disc"), _("dome"),
    _("far bank"), _("floor"), _("ground"), _("hoop"), _("ice"), _("kerb"), _("ladder"),
    _("lamp"), _("lane"), _("load"), _("log"), _("near bank"), _("plank"),
    _("pulley"), _("ramp"), _("rider"), _("road"), _("rod"), _("satellite"),
    _("shaft"), _("skater"), _("slope"), _("sphere"), _("table"), _("track"),
    _("wall"), _("wheel"),
})  # fmt: skip
