import sys

from ssrdesk.cli.main import main

sys.exit(main())
