"""A lesson's pages, made with a stand-in for each picture."""

import html
import re
from html.parser import HTMLParser

from game.formats import storage
from game.formats.decks import parse_deck
from game.formats.toml_file import parse_toml
from game.formats.worksheet import file_names, making_pages

# It slides 25² / (2 · 0.3 · 10) m at the most, and needs √60 m/s to pass 10 m.
PUCK = """
[[slide]]
scene = "sandbox"
units = "metres"
gravity = 10
ask = "passing"
{keys}
[[slide.body]]
name = "puck"
y = 0.5
vx = 25
solid = true
restitution = 0
[[slide.wall]]
name = "ice"
points = [[-5, 0], [200, 0]]
friction = 0.3
[[slide.measure]]
name = "passing"
read = "puck.vx"
when = "puck.x > 10"
"""


class Page(HTMLParser):
    """The tags of a page, and the words that a reader sees."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.lasttag != "style":
            self.words += data.replace("\u00a0", " ")


def deck_of(text):
    return parse_deck(parse_toml(text, "deck.toml"))


def pages(deck, students=(), picture=lambda slide: b"picture"):
    folder = storage.home() / "pages"
    shares = list(making_pages(deck, picture, folder.joinpath, students))
    assert shares == sorted(shares) and 0 <= shares[0] <= shares[-1] < 1
    return [(folder / name).read_text("utf-8-sig") for name in file_names(students)]


def givens_in(sheet):
    items = re.findall("<li>(.*?)</li>", html.unescape(sheet).replace("\u00a0", " "))
    return dict(item.rpartition(" = " if "=" in item else " ")[::2] for item in items)


def givens_of(text):
    sheet, _key = pages(deck_of("[[slide]]\n" + text.removeprefix("\n[[slide]]")))
    return givens_in(sheet)
