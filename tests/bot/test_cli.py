import pytest


@pytest.mark.parametrize("name", ["blackjack", "blackjack-bot"])
def test_the_version(command, name):
    assert command(name, "--version").stdout.startswith("discord-blackjack 1.")


def test_the_hosts_tools_work_beside_another_bots_env_file(blackjack_bot, tmp_path):
    (tmp_path / ".env").write_text("DEBUG\nBLACKJACK_DB=casino.db")
    (tmp_path / "in.csv").write_text("id,balance\n7,5")
    for command in (
        "import in.csv --guild 9",
        "export --guild 9",
        "backup copy.db",
        "restore copy.db",
        "audit",
    ):
        done = blackjack_bot(*command.split())
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "casino.db").exists()
