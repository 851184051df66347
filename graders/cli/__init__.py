"""The command line: app.py has the program, and each other module one command."""


def main() -> None:
    from graders.cli import app

    app.main()
