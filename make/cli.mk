# The command and its formats, measured on the dev references.

.PHONY: bench-command check-exports eval

bench-command: $(SHOSHI) $(BENCH_REFERENCES) $(BASELINE_MODEL) baseline-peer ## Time shoshi parse beside CRFsuite
	benches/command.py $(SHOSHI) $(BENCH_REFERENCES) $$($(BASELINE) speed $(BASELINE_MODEL) < $(BENCH_REFERENCES))

check-exports: $(SHOSHI) $(BENCH_REFERENCES) ## Give every format to pandoc, bibtex, biber and other readers
	.ci/apt pandoc libxml2-utils jing biber texlive-base
	.ci/pip jsonschema rispy
	build/venv/bin/python crates/cli/tests/cli/readers.py --tex --schema $(DATA)/native/csl-data.schema.json --tei-schema $(DATA)/native/tei_all.rng.gz \
	    $(SHOSHI) $(BENCH_REFERENCES)

eval: $(SHOSHI) ## Score the default model on the dev references
	$(SHOSHI) eval $(DEV)/*.jsonl
