from screen.cli import run

run()
