"""Runs the bot as `python -m bot`, or as `python bot/__main__.py`."""

if __name__ == "__main__":
    if __package__:
        from bot.cli import main
    else:
        import sys
        from pathlib import Path

        sys.path[0] = str(Path(__file__).resolve().parents[1])
        from main import main
    main()
