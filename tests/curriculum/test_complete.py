"""The pieces of a topic that quizzer runs without, so that only a test can notice their absence."""

from pathlib import Path

import pytest

from quizzer.generators import skills
from quizzer.generators.registry import find_skill

ROOT = Path(__file__).parents[2]


def test_every_skill_module_has_an_entry():
    listed = {find_skill(skill_id).module_name for skill_id in skills()}
    for path in sorted(ROOT.glob("quizzer/generators/*/*.py")):
        topic, name = (each.replace("_", "-") for each in (path.parent.name, path.stem))
        if "\ndef draw(rng" in path.read_text(encoding="utf-8"):
            module = f"quizzer.generators.{path.parent.name}.{path.stem}"
            if module not in listed:
                pytest.fail(f"Add [{name}] to data/skills/{topic}.toml.", pytrace=False)


def test_every_topic_with_skills_has_oracles_and_fixed_cases():
    for topic in sorted({card.topic for card in skills().values()}):
        for file in (f"oracles/{topic.replace('-', '_')}.py", f"worked/{topic}.toml"):
            if not (ROOT / "tests/generators" / file).is_file():
                pytest.fail(f"Add tests/generators/{file}.", pytrace=False)
