"""Typing the size of what has just been drawn."""

from game.text.numbers import format_exact
from game.text.parsing import UserError, parse_typed
from game.text.phrases import tr
from game.ui.editor.hand import Hand
from game.ui.editor.tools import Size
from game.ui.editor.words import Words


def _size(hand: Hand) -> Size | None:
    """Until the tool is put away, or something else is changed."""
    if hand.tool is None or hand.drew_at != hand.playback.history.changes:
        return None
    return hand.tool.size_of(hand.bench.names.parts.get(hand.tool.made))


def can_type_size(hand: Hand) -> bool:
    return _size(hand) is not None


def ask_for_size(hand: Hand, words: Words) -> None:
    size, bench = _size(hand), hand.bench
    assert size
    shown = [bench.tidy(length) for length in size.lengths]
    shown += [] if size.angle is None else [round(size.angle, 1)]
    text = " ".join(map(format_exact, shown))
    note = tr("For example: {example}", example=text)

    def accept(typed: str) -> None:
        numbers = [parse_typed(word) for word in typed.replace(";", " ").replace("×", " ").split()]
        if len(numbers) != len(shown):
            raise UserError(note)
        if min(numbers[: len(size.lengths)]) <= 0:
            raise UserError(tr("A length must be more than zero."))
        bench.put(size.resized(*numbers))

    words.ask(tr(size.label), text, accept, note)
