from hexcrawl_tui.cli import main

main()
