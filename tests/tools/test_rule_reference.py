from game.rules import RULES
from tools.rule_reference import PAGE, reference


def test_the_page_is_up_to_date():
    is_fresh = PAGE.read_text(encoding="utf-8") == reference()
    assert is_fresh, "docs/rules.md is stale: run python -m tools.rule_reference"


def test_it_covers_every_rule_in_both_units():
    page = reference()
    assert all(f"\n### {do}\n" in page for do in RULES)
    assert "| `stiffness` | Stiffness | 0.01 1/frame² | 10 N/m | 0 or more |" in page
