"""The bundle's entry point. It lies outside the package so that the installed ssrdesk is the one bundled."""

import sys

from ssrdesk.cli.main import main

sys.exit(main())
