"""The manual's links lead somewhere, and its example files do what it says."""

import re
from pathlib import Path

import pytest

from game.formats import storage

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples(name):
    page = (ROOT / "docs" / name).read_text("utf-8")
    return re.findall(r"```toml\n(.*?)```", page, re.DOTALL)


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


def test_every_whole_example_file_runs(home, state):
    whole = [text for text in examples("files.md") if text.startswith("format = 3")]
    ends = [state(storage.write(home / "example.toml", text), "--frames", 75) for text in whole]
    assert [end["scene"] for end in ends] == ["sandbox", "sandbox", "sandbox", "jump", "space"]
    fall = (2 * 5 / 9.8) ** 0.5  # the ball's radius is 0.5 m
    assert ends[0]["measures"]["first_landing"]["value"] == pytest.approx(6 * fall)
    assert f"{6 * fall:.4f} m" in whole[0]
