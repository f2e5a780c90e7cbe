# Fuzzing, with libFuzzer. docs/limits.md says what each target covers.

FUZZ_TARGETS ?= references records models files pages documents pdfs catalogues corpora papers lines servers c-calls
# For each target.
FUZZ_SECONDS ?= 600
FUZZ_HOST = $(shell rustc --print host-tuple)
# What cargo-fuzz passes without a sanitizer. Safe code needs only its assertions and overflow checks.
FUZZ_RUSTFLAGS = --cfg fuzzing -Cpasses=sancov-module $(addprefix -Cllvm-args=-sanitizer-coverage-,level=4 inline-8bit-counters pc-table trace-compares)

.PHONY: fuzz fuzz-seeds

fuzz: fuzz-seeds ## Fuzz each of FUZZ_TARGETS for FUZZ_SECONDS
	RUSTFLAGS='$(FUZZ_RUSTFLAGS)' $(CARGO) build --release --manifest-path fuzz/Cargo.toml --target $(FUZZ_HOST) --target-dir fuzz/target --example targets
	set -e; for target in $(FUZZ_TARGETS); do \
	    SHOSHI_FUZZ=$$target RAYON_NUM_THREADS=1 fuzz/target/$(FUZZ_HOST)/release/examples/targets fuzz/corpus/$$target -artifact_prefix=fuzz/target/ \
	        -dict=fuzz/words.dict -len_control=5 -timeout=20 -close_fd_mask=2 -max_total_time=$(FUZZ_SECONDS); \
	done

fuzz-seeds:
	mkdir -p $(addprefix fuzz/corpus/,references records models files pdfs catalogues c-calls)
	cp -R fuzz/seeds/* fuzz/corpus
	cp tests/c/page.txt fuzz/corpus/pages
	cp examples/paper.pdf fuzz/corpus/pdfs
	cp crates/cli/tests/cli/fixtures/references.txt fuzz/corpus/lines
	gzip -nc fuzz/seeds/lines/objects.jsonl > fuzz/corpus/lines/packed
	cp tests/link/fixtures/works.* tests/link/fixtures/crossref.json fuzz/corpus/catalogues
	sed -n 's/ ⇒ .*//p' tests/record/cases/*.txt > fuzz/corpus/marked.txt
	split -l 2 -a 3 fuzz/corpus/marked.txt fuzz/corpus/records/seed-
	sed 's/{[a-z]* //g; s/}//g' fuzz/corpus/marked.txt | cat - crates/cli/tests/cli/fixtures/references.txt \
	    | split -l 2 -a 3 - fuzz/corpus/references/seed-
