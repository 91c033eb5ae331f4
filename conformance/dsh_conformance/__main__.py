from dsh_conformance.cli import main

raise SystemExit(main())
