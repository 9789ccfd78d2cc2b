.PHONY: run test lint release

# Builds gainsay, gets the checkers, and runs a campaign of one minute.
run:
	scripts/run.sh

# Installs what the tests need, and runs them.
test:
	scripts/test.sh

lint:
	scripts/lint.sh

# Builds the release archive.
release:
	scripts/release.sh
