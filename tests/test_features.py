import re
from pathlib import Path

import ghmt_dist
from ghmt_dist.features import FEATURES, TOPICS, feature_weights
from ghmt_dist.settings import read_toml
from ghmt_dist.shipped import LM


def test_each_feature_has_one_tuned_weight():
    assert list(read_toml(LM / "weights.toml")["settings"]["weights"]) == list(FEATURES)


def test_each_feature_is_counted_somewhere():
    package = Path(ghmt_dist.__file__).parent
    source = "".join(path.read_text("utf-8") for path in package.glob("[gnr]*/**/*.py"))
    named = set(re.findall(r"\w+", source))
    # These are put together from two words.
    joined = r"\w+_(rank|rare)|(infinitive|conjunct)_(as_gerund|bare)"
    assert [name for name in FEATURES if name not in named and not re.fullmatch(joined, name)] == []


def test_the_manual_lists_the_features(recorded_part):
    tables = [
        f"## {topic}\n\n| Feature | Counts |\n| --- | --- |\n"
        + "".join(f"| `{name}` | {meaning} |\n" for name, meaning in features.items())
        for topic, features in TOPICS.items()
    ]
    recorded_part("features.md", "\n".join(tables))


def test_a_released_table_of_weights_gives_one_weight_to_the_feature_that_was_split():
    assert feature_weights({"lm": 1.0, "pronoun_rare": -9.0})["participant_pronoun"] == -9.0
    assert feature_weights({"pronoun_rare": -9.0})["participant_pronoun"] != -9.0
