from db import files


def test_every_connection_syncs_fully_on_macos(tmp_path):
    files.migrate(path := tmp_path / "blackjack.db")
    with files.opened(path) as tx:
        assert tx.value("PRAGMA fullfsync") == 1
