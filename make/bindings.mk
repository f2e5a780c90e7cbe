# The Java, Go and Python bindings, and what users download.

PACKAGES := $(abspath $(BUILD)/packages)
JAR := $(PACKAGES)/shoshi-$(VERSION).jar
JNA := /usr/share/java/jna.jar
VENV := $(abspath build/venv)/bin
# Maven works offline, from a view of Debian's repository. Set MAVEN=mvn to use your own.
MAVEN ?= mvn --offline -Dmaven.repo.local=$(abspath build/maven) \
    -Dsurefire.version=$$(ls -v build/maven/org/apache/maven/plugins/maven-surefire-plugin | tail -n 1)
MAVEN_POM = $(MAVEN) --quiet --batch-mode --file bindings/java/pom.xml
MAVEN_RUN = $(MAVEN_POM) -Dshoshi.prefix="$(STAGED)"
TARBALL := shoshi-$(VERSION)-$(or $(RUST_TARGET),$(shell uname -m)-linux)

.PHONY: wheel jar java-tools dist test-bindings test-newest-go lint-bindings test-spark test-packages

wheel: stage ## Build the Python wheel in build/PROFILE/packages
	@.ci/pip hatchling
	@rm -f "$(PACKAGES)"/*.whl
	cd bindings/python && SHOSHI_PREFIX="$(STAGED)" $(VENV)/hatchling build -t wheel -d "$(PACKAGES)"

java-tools:
	@command -v javac >/dev/null || .ci/apt default-jdk-headless
	@.ci/apt maven libjna-java junit5 libsurefire-java $(patsubst %,libmaven-%-plugin-java,compiler jar resources)
	@mkdir -p build/maven && cp -rsn /usr/share/maven-repo/. build/maven

jar: stage java-tools ## Build the jar in build/PROFILE/packages
	$(MAVEN_RUN) -Dmaven.test.skip package
	install -Dm644 bindings/java/target/shoshi-$(VERSION).jar $(JAR)

dist: all ## Pack an installation as a tarball in dist/
	rm -rf $(BUILD)/$(TARBALL)
	$(MAKE) -s install DESTDIR=$(BUILD) PREFIX=/$(TARBALL) LIBDIR=/$(TARBALL)/lib
	cp -r $(wildcard *.md) docs examples $(BUILD)/$(TARBALL)/share/doc/shoshi
	mkdir -p dist
	tar -czf dist/$(TARBALL).tar.gz -C $(BUILD) --owner=0 --group=0 --sort=name $(TARBALL)

test-bindings: wheel jar ## Test the Java, Go and Python bindings against an installation, and compare them with C
	@command -v go >/dev/null || .ci/apt golang-go
	@.ci/apt pkg-config
	@.ci/pip pytest
	tests/bindings/go.sh "$(STAGED)" -race
	tests/bindings/run.sh "$(STAGED)" "$(PACKAGES)" $(MAVEN_RUN)

build/newest-go/bin/go:
	micromamba create -qy -p $(abspath build/newest-go) -c conda-forge --no-deps go

test-newest-go: stage build/newest-go/bin/go ## Test the Go binding with conda-forge's newest Go
	PATH="$(abspath build/newest-go)/bin:$$PATH" CC=cc CGO_ENABLED=1 GOTOOLCHAIN=local tests/bindings/go.sh "$(STAGED)"

lint-bindings: stage-library ## Run the linters and type checkers of the other languages
	@command -v go >/dev/null || .ci/apt golang-go
	@.ci/apt clang-format shellcheck pkg-config
	@.ci/pip ruff mypy pytest hatchling jsonschema numpy rispy
	clang-format --dry-run --Werror $$(git ls-files '*.c' '*.h' '*.cpp' '*.hpp' ':!include/shoshi.h')
	shellcheck --external-sources --shell=bash --severity=warning --exclude=SC2164 \
	    .ci/run .ci/apt .ci/pip $$(git ls-files '*.sh')
	$(VENV)/ruff check
	$(VENV)/ruff format --check $$(git ls-files 'bindings/*.py' 'examples/*.py')
	MYPYPATH=bindings/python/src $(VENV)/mypy --strict $$(git ls-files '*.py' ':!examples/spark')
	! gofmt -d bindings/go benches | grep .
	cd bindings/go && PKG_CONFIG_PATH="$(STAGED)/lib/pkgconfig" go vet ./...

test-spark: wheel ## Run the Spark example in local mode
	@command -v java >/dev/null || .ci/apt default-jdk-headless
	@.ci/pip pyspark mypy
	@.ci/pip --force-reinstall "$(PACKAGES)"/*.whl
	$(VENV)/mypy --strict examples/spark
	PATH="$(VENV):$$PATH" tests/bindings/spark.sh "$(STAGED)"

test-packages: stage dist ## Install from git, from the crate and from the tarball, and parse with each
	tests/bindings/packages.sh "$(STAGED)" dist/$(TARBALL).tar.gz $(PROFILE)
