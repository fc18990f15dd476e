from snaketui.cli import main

main()
