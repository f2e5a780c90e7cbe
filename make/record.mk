# The figures of docs/records.md.

RECORD_MEASURE = $(CARGO) test --release -p shoshi --test record -- --ignored --nocapture

.PHONY: measure-records
measure-records: ## Measure name splitting and the time that a record takes
	mkdir -p build
	gzip -dc $(SHARED)/data/references/names.jsonl.gz > build/names.jsonl
	SHOSHI_CORPUS=build/names.jsonl $(RECORD_MEASURE) measure::family_names
	gzip -dc $(SHARED)/data/references/train/ja.jsonl.gz > build/ja.jsonl
	SHOSHI_CORPUS=build/ja.jsonl $(RECORD_MEASURE) measure::japanese_names
	for set in crossref umass excite ja; do \
	    SHOSHI_CORPUS=$(SHARED)/data/references/dev/$$set.jsonl $(RECORD_MEASURE) measure::speed || exit; \
	done
