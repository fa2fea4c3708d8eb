import re
import runpy
from pathlib import Path

import pytest

from emotopet.wire import topics

ROOT = Path(__file__).parents[1]


def test_the_parameter_page_is_up_to_date():
    maker = runpy.run_path(str(ROOT / "docs/make_parameters.py"))
    assert maker["PAGE"].read_text("utf-8") == maker["page"](), "run docs/make_parameters.py"


def test_the_rule_tables_are_up_to_date():
    maker = runpy.run_path(str(ROOT / "docs/make_emotions.py"))
    assert maker["tables"]() in maker["PAGE"].read_text("utf-8"), "run docs/make_emotions.py"


@pytest.mark.parametrize("channel", topics.ALL, ids=lambda channel: channel.name)
def test_every_topic_is_documented_with_its_type(channel):
    rows = (ROOT / "docs/topics.md").read_text("utf-8").splitlines()
    wanted = f"`{channel.name}`", f"`{channel.types[channel.name]}`"
    assert any(all(part in row for part in wanted) for row in rows)


def test_every_link_leads_to_a_file():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
