from hexcrawl_tui.commands import main

main()
