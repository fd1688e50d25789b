import math
import re

import pytest

from game.formats import storage
from game.rules import RULES
from tools.rule_reference import PAGE, reference


def test_the_page_is_up_to_date():
    is_fresh = PAGE.read_text(encoding="utf-8") == reference()
    assert is_fresh, "docs/rules.md is stale: run python -m tools.rule_reference"


def test_it_covers_every_rule_in_both_units():
    page = reference()
    assert all(f"\n### {do}\n" in page for do in RULES)
    assert "| `stiffness` | Stiffness | 0.01 1/frame² | 10 N/m | 0 or more |" in page


def test_its_example_bobs_as_hookes_law_says(home, state):
    [example] = re.findall(r"```toml\n(.*?)```", reference(), re.DOTALL)
    end = state(storage.write(home / "spring.toml", example), "--frames", 30)
    expected = -9.8 / 20 * (1 - math.cos(math.sqrt(20) * 0.5))
    assert end["objects"]["ball"]["y"] == pytest.approx(expected, rel=1e-3)
