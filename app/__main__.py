from artlineage.cli.main import main

main()
