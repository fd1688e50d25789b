"""Sentences in the reader's language, with their numbers filled in."""

from game.text.language import translate
from game.text.numbers import format_number


def tr(text: str, /, **values: object) -> str:
    """Return a text in the reader's language, with each `{name}` replaced by its value.

    A text that has no translation, such as one of your own, stays as you wrote it.

    >>> tr("{ship} is {gap} px away", ship="Gold", gap=168.75)
    'Gold is 168.75 px away'
    """
    if not values:
        return translate(text)
    shown = {k: format_number(v) if isinstance(v, float) else v for k, v in values.items()}
    return translate(text).format(**shown)
