"""The process: settings, the client, the `blackjack-bot` command, health and the demo."""
