# The manual's examples. `make test` runs those that need no installation.

.PHONY: test-manual
test-manual: stage-library ## Build the README's C program against an installation
	@.ci/apt pkg-config
	SHOSHI_PREFIX="$(STAGED)" $(CARGO) test --locked --profile $(TEST_PROFILE) $(EVERYTHING) --test manual -- --ignored
