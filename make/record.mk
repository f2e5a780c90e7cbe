# Measures records.

PARSE_JSONL = $(SHOSHI) parse --input jsonl --format jsonl
RECORD_MEASURE = $(CARGO) test --release -p shoshi --test record -- --ignored --nocapture

.PHONY: score-records measure-confidence measure-records
score-records: $(SHOSHI) ## Score the records of the dev sets, and of the known faults
	python3 $(SHARED)/tools/score_records.py --run '$(PARSE_JSONL)' $(DATA)/records-dev/*.jsonl
	python3 $(SHARED)/tools/score_cases.py --run '$(PARSE_JSONL)' $(DATA)/faults/cases.jsonl

measure-confidence: $(SHOSHI) ## Compare confidence with the share of right records, and score junk
	python3 benches/confidence.py $(SHARED) '$(PARSE_JSONL)'

measure-records: ## Measure name splitting and the time that a record takes
	mkdir -p build
	gzip -dc $(SHARED)/data/references/names.jsonl.gz > build/names.jsonl
	SHOSHI_CORPUS=build/names.jsonl $(RECORD_MEASURE) measure::family_names
	gzip -dc $(SHARED)/data/references/train/ja.jsonl.gz > build/ja.jsonl
	SHOSHI_CORPUS=build/ja.jsonl $(RECORD_MEASURE) measure::japanese_names
	for set in crossref umass excite ja; do \
	    SHOSHI_CORPUS=$(SHARED)/data/references/dev/$$set.jsonl $(RECORD_MEASURE) measure::speed || exit; \
	done
