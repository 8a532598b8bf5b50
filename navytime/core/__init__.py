"""Documents, calendar periods, interval relations and quadruples. Imports nothing else of ours."""
