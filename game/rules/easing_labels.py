"""What each easing curve is called on screen. It starts gently ("in"), ends gently, or both."""

from game.text.language import _

EASING_LABELS = {
    "linear": _("linear"),
    "quad_in": _("quadratic in"),
    "quad_out": _("quadratic out"),
    "quad_in_out": _("quadratic in and out"),
    "cubic_in": _("cubic in"),
    "cubic_out": _("cubic out"),
    "cubic_in_out": _("cubic in and out"),
    "sine_in": _("sine in"),
    "sine_out": _("sine out"),
    "sine_in_out": _("sine in and out"),
    "circle_in": _("circular in"),
    "circle_out": _("circular out"),
    "circle_in_out": _("circular in and out"),
    "back_in": _("back in"),
    "back_out": _("back out"),
    "back_in_out": _("back in and out"),
    "elastic_in": _("elastic in"),
    "elastic_out": _("elastic out"),
    "elastic_in_out": _("elastic in and out"),
    "bounce_in": _("bounce in"),
    "bounce_out": _("bounce out"),
    "bounce_in_out": _("bounce in and out"),
}
