from whoasks.cli import main

main()
