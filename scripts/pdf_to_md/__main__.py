import sys

from pdf_to_md.cli.command import main

sys.exit(main())
