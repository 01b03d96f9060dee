import logging
from pathlib import Path

import pytest

from bot import config, logs
from bot.config import Config, ConfigError

CLEAN = "DISCORD_TOKEN=abc.def\nBLACKJACK_TURN_SECONDS=60\n"


@pytest.fixture
def load(tmp_path):
    def load_saved(content, name=".env", **environment):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return config.load(environment, tmp_path / ".env")

    return load_saved


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        'OTHER="two\nlines"\n' + CLEAN,
        CLEAN + "DISCORD_TOKEN_DEV=other\nDISCORD_TOKEN2=third",
        ("# Zoë's bot\n" + CLEAN).encode("cp1252"),
        "export DISCORD_TOKEN = \"abc.def\"\n\nblackjack_turn_seconds='60' # a minute",
        "DISCORD_TOKEN=“Bot abc.def”\nBLACKJACK_TURN_SECONDS=60\nBLACKJACK_GUILD_ID=\n",
    ],
)
def test_env_files_as_people_save_them(load, saved):
    assert load(saved) == Config(token="abc.def", turn_seconds=60)


def test_both_files_are_read_with_any_comment_and_grouped_digits(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\nBLACKJACK_SIMULATE_HANDS=100,000")
    (tmp_path / ".env.txt").write_text("# トークン\nDISCORD_TOKEN=abc", "utf-8")
    settings = config.load({}, tmp_path / ".env")
    assert settings.token == "abc"
    assert settings.simulate_hands == 100_000


@pytest.mark.parametrize("theirs", ["DEBUG", "DISCORD_TOKEN: abc", "DISCORD_TOKEN_DEV=abc"])
def test_inside_another_bot_only_blackjacks_lines_are_judged(tmp_path, theirs):
    (file := tmp_path / ".env").write_text(f"{theirs}\nBLACKJACK_TURN_SECONDS=60")
    assert config.load({}, file, with_token=False).turn_seconds == 60
    file.write_text(f"{theirs}\nBLACKJACK_TURN_SECONDS")
    with pytest.raises(ConfigError, match="Write BLACKJACK_TURN_SECONDS"):
        config.load({}, file, with_token=False)


def test_notepads_txt_ending(load):
    assert load(CLEAN, ".env.txt").token == "abc.def"


@pytest.mark.parametrize(
    "typed", [r"C:\new\bot.db", r"'C:\new\bot.db'", r'"C:\data\x.db"', "${A}.db"]
)
def test_a_path_is_read_as_it_is_typed(load, typed):
    assert load(f"BLACKJACK_DB={typed}").db == Path(typed.strip("'\""))


def test_the_environment_wins_unless_it_is_empty(load):
    settings = load(CLEAN, BLACKJACK_TURN_SECONDS="5", DISCORD_TOKEN="")
    assert settings.turn_seconds == 5
    assert settings.token == "abc.def"
    assert "abc" not in repr(settings)
    assert "xyz" not in repr(load(CLEAN, BLACKJACK_API_TOKEN="xyz" * 11, BLACKJACK_HTTP_PORT="80"))


def test_the_example_file_gives_the_defaults(load):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    assert load(example) == Config()
    assert load(example.replace("#BLACKJACK", "BLACKJACK")) == Config(http_port=8021)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("BLACKJACK_TURN_SECONDS=0", "BLACKJACK_TURN_SECONDS must be"),
        ("BLACKJACK_GUILD_ID=secret", "BLACKJACK_GUILD_ID must be"),
        ("BLACKJACK_DB=sqlite:///x.db", "path of a file"),
        ("BLACKJACK_DB=.", "is a folder"),
        ("BLACKJACK_API_TOKEN=secret", "at least 32"),
        ("BLACKJACK_API_TOKEN=" + "secret " * 6, "no spaces"),
        ("BLACKJACK_API_TOKEN=" + "secret" * 6, "needs BLACKJACK_HTTP_PORT"),
        ("DISCORD_TOKEN=sec ret", "stray character"),
        ("DISCORD_TOKEN=\n\nsecret", "a line with no name"),
        ('DISCORD_TOKEN="secret', "Write DISCORD_TOKEN in .* quote closed"),
        ("set BLACKJACK_DB=secret.db", "Write BLACKJACK_DB in .* as NAME=value"),
        ('$env:BLACKJACK_DB="secret.db"', "Write BLACKJACK_DB in .* as NAME=value"),
        ("DISCORD_TOKEN: secret", "Write DISCORD_TOKEN in .* as NAME=value"),
        (r'BLACKJACK_DB="C:\new\secret.db"', "Write BLACKJACK_DB in .* without quotes"),
        (r"BLACKJACK_DB='\\host\secret.db'", "Write BLACKJACK_DB in .* without quotes"),
    ],
)
def test_a_bad_setting_is_named_and_never_echoed(load, saved, message):
    with pytest.raises(ConfigError, match=message) as raised:
        load(saved)
    assert "secret" not in str(raised.value)


def test_tokens_are_kept_out_of_the_log():
    line = "abc.def at /api/webhooks/1/aW50/messages and /interactions/2/aW50/callback"
    shown = logs.Redacting("abc.def").format(logging.makeLogRecord({"msg": line}))
    assert "abc.def" not in shown
    assert "aW50" not in shown
    assert shown.count("[token]") == 3
