"""Runs the bot alone, as `blackjack-bot` or `python -m discord_blackjack`."""

from bot.cli import main

if __name__ == "__main__":
    main()
