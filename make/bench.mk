# Speed: beside CRFsuite on the dev references, and of every feature through every interface.

# CRFsuite's model. Training it takes about two minutes, once.
BASELINE_MODEL ?= build/bench/baseline.model
BASELINE := build/venv/bin/python $(SHARED)/tools/baseline.py
BENCH_REFERENCES := build/bench/references.txt

.PHONY: bench baseline-peer

baseline-peer:
	@.ci/pip python-crfsuite

$(BASELINE_MODEL): | baseline-peer
	mkdir -p $(@D)
	$(BASELINE) train $@ $(SHARED)/data/references/train/*.jsonl.gz

$(BENCH_REFERENCES):
	mkdir -p $(@D)
	cat $(SHARED)/data/references/dev/*.jsonl | \
	    python3 -X utf8 -c 'import json, sys; [print(json.loads(line)["text"]) for line in sys.stdin]' > $@

$(BUILD)/bench: benches/parse.c stage-library
	$(CC) -O2 $(C_WARNINGS) $< -o $@ $(STAGED_FLAGS)

bench: $(BUILD)/bench $(BENCH_REFERENCES) $(BASELINE_MODEL) baseline-peer ## Time the C header beside CRFsuite
	@echo $$($(BASELINE) speed $(BASELINE_MODEL) < $(BENCH_REFERENCES)) $$($(BUILD)/bench < $(BENCH_REFERENCES)) | awk ' \
	    NF != 4 { exit 1 } { \
	    printf "CRFsuite, tagging alone      %8d references/s\n", $$1; \
	    printf "Shoshi, text to spans        %8d references/s  %5.1fx\n", $$2, $$2 / $$1; \
	    printf "Shoshi, with confidence      %8d references/s  %5.1fx\n", $$3, $$3 / $$1; \
	    printf "Opening, and one reference   %8.2f ms\n", $$4 }'

# Which rows of the table to time, as a regular expression, and which columns.
ROWS ?= .*
INTERFACES ?= Rust C command Java Go Python
RUNNERS := $(abspath $(BUILD)/runners)

.PHONY: bench-features $(addprefix runner-,Rust C command Java Go Python)

runner-command: $(SHOSHI)

runner-Rust:
	$(CARGO) build $(CARGO_FLAGS) --example bench-runner

runner-C: stage-library
	mkdir -p $(RUNNERS)
	$(CC) -O2 $(C_WARNINGS) benches/features/runner.c -o $(RUNNERS)/c $(STAGED_FLAGS)

runner-Java: jar
	javac -Xlint:all,-path -Werror -cp $(JAR):$(JNA) -d $(RUNNERS) benches/features/Runner.java

# Go's cache does not see pkg-config's answer, but it does see the flags.
runner-Go: stage-library
	cd bindings/go && PKG_CONFIG_PATH="$(STAGED)/lib/pkgconfig" CGO_LDFLAGS="-Wl,-rpath,$(STAGED)/lib" \
	    go build -o $(RUNNERS)/go ../../benches/features/runner.go

runner-Python: wheel
	python3 -m zipfile --extract "$(PACKAGES)"/*.whl $(RUNNERS)/python

bench-features: ## Time every feature through every interface; ROWS and INTERFACES choose some
	@.ci/apt time poppler-utils golang-go pkg-config >&2
	@$(MAKE) -s $(SHOSHI) $(addprefix runner-,$(INTERFACES)) >&2
	@PYTHONPATH=$(RUNNERS)/python benches/features/driver.py $(SHARED)/data build/bench/inputs \
	    --features '$(ROWS)' --interfaces $(INTERFACES) \
	    --Rust $(CARGO_OUT)/examples/bench-runner --C $(RUNNERS)/c --command $(SHOSHI) --Go $(RUNNERS)/go \
	    --Java 'java -cp $(RUNNERS):$(JAR):$(JNA) Runner' --Python '$(VENV)/python benches/features/runner.py'
