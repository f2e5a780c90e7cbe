# Speed beside CRFsuite, in one run, on the dev references.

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

.PHONY: bench-features
bench-features: $(SHOSHI) ## Time every command on small, usual and large inputs
	@.ci/apt time jq poppler-utils
	benches/commands.sh $(SHOSHI) $(SHARED)/data build/bench/commands
