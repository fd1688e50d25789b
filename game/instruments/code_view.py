"""Source code on screen: the lines that move the chosen object, with this frame's values."""

from functools import lru_cache

from pygame import Rect

from game.gfx.screen import Screen
from game.gfx.widgets import Scroller
from game.replay.code_watch import CodeWatch
from game.text.phrases import tr

_TOKEN_COLORS = {"Keyword": "violet", "Literal": "gold", "Comment": "muted", "Operator": "muted"}

Tokens = tuple[tuple[str, str], ...]  # text and colour


@lru_cache(maxsize=512)
def highlighted(line: str) -> Tokens:
    try:
        from pygments.lexers.python import PythonLexer
    except ImportError:
        return ((line, "text"),)
    tokens: list[tuple[str, str]] = []
    for kind, text in PythonLexer(stripnl=False, ensurenl=False).get_tokens(line):
        color = (
            "accent"
            if text.startswith("set")
            else _TOKEN_COLORS.get(kind[0] if kind else "", "text")
        )
        if tokens and (tokens[-1][1] == color or text.isspace()):
            text, color = tokens[-1][0] + text, tokens.pop()[1]
        tokens.append((text, color))
    return tuple(tokens)


def code_rows(screen: Screen, line: str, width: int) -> list[Tokens]:
    """A line's tokens, folded to a width."""
    if screen.width(line, "code") <= width:
        return [highlighted(line)]
    indent = " " * min(12, len(line) - len(line.lstrip()))
    rows = screen.wrap(line.strip(), width - screen.width(indent + "  ", "code"), "code") or ("",)
    first, *rest = rows
    return [highlighted(indent + first), *(highlighted(f"{indent}  {row}") for row in rest)]


def draw_code(screen: Screen, rows: list[Tokens], x: int, y: int, dim: bool = False) -> int:
    """Returns the x where the last row ends."""
    right = x
    for number, row in enumerate(rows):
        right = x
        for text, color in row:
            at = right, y + number * screen.height("code")
            screen.text(text, at, "code", "muted" if dim else color)
            right += screen.width(text, "code")
    return right


class CodeView:
    def __init__(self, watch: CodeWatch) -> None:
        self.watch, self.scroller = watch, Scroller()

    def draw(self, screen: Screen, rect: Rect) -> None:
        listings, frame = self.watch.listings, self.watch.frame
        width = min(rect.w - screen.px(10), screen.width("m" * 96, "code"))
        with self.scroller.view(screen, rect) as y:
            if not listings:
                problem = self.watch.playback.timeline.copy_problem or tr(
                    "No code moves this object."
                )
                y = screen.paragraph(problem, (rect.x, y), width, color="muted")
            for listing in listings:
                title = screen.text(listing.title + "()", (rect.x, y), "strong", room=width)
                step = tr("frame {before} → {after}", before=frame, after=frame + 1)
                where = f"{listing.path}:{listing.first_line} · {step}"
                for text in (where, step):
                    if screen.width(text, "small") + title.w + screen.px(12) < width:
                        screen.text(
                            text, (rect.x + width, title.centery), "small", "muted", "midright"
                        )
                        break
                y = title.bottom + screen.px(2)
                for number, line in enumerate(listing.lines, listing.first_line):
                    y = self._draw_line(
                        screen, Rect(rect.x, y, width, 0), line, listing.values.get(number)
                    )
                y += screen.px(6)
            self.scroller.bottom = y

    def _draw_line(self, screen: Screen, place: Rect, line: str, values: str | None) -> int:
        """`values` is None for a line that did not run. They go beside it, or else under it."""
        rows, step, clip = (
            code_rows(screen, line, place.w),
            screen.height("code"),
            screen.surface.get_clip(),
        )
        y = place.y + len(rows) * step
        used = screen.width("".join(text for text, _color in rows[-1]), "code")
        # Decided by the line alone, so that rows do not jump as the values change.
        beside = place.w - used > screen.width("gap = (−000.00, −000.00)", "small")
        if clip.top - 2 * step < y and place.y < clip.bottom:
            draw_code(screen, rows, place.x, place.y, dim=values is None)
            room, parts = place.w - (used + screen.px(12)) * beside, (values or "").split("   ")
            while parts and screen.width("   ".join(parts), "small") > room:
                parts.pop()
            at = place.right, y - step // 2 + step * (not beside)
            screen.text("   ".join(parts), at, "small", "green", "midright")
        return y + step * (bool(values) and not beside)
