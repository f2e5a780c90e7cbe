# Linking: its weights and its measurements. docs/linking.md describes them.

LINK_WORK := build/link
LINK_PUBLIC := $(addprefix $(SHARED)/data/linking/,acl pmc crossref-styles dblp-scholar)
LINK_MADE := $(LINK_WORK)/twins $(LINK_WORK)/ja-noise $(LINK_WORK)/siblings
LINK_PYTHON ?= build/venv/bin/python
LINK_TIMED := python3 benches/link/timed.py
LINK_RECORDS ?= 10000000

.PHONY: link-tools link-weights link-accuracy link-speed dedupe-speed link-scale

link-tools:
	@.ci/pip numpy pillow rapidfuzz

$(LINK_WORK)/twins/queries.jsonl: benches/link/make_sets.py benches/link/make_siblings.py benches/link/styles.py
	python3 benches/link/make_siblings.py $(SHARED)/data $(LINK_WORK)/siblings
	python3 $< $(SHARED)/data $(LINK_WORK)

# Needs Debian's tesseract-ocr-jpn and fonts-noto-cjk. It takes minutes, so it is made once.
$(LINK_WORK)/ja-ocr/queries.jsonl: | $(LINK_WORK)/twins/queries.jsonl link-tools
	$(LINK_PYTHON) $(SHARED)/tools/ocr.py --lang jpn+eng --seed 1 < $(@D)/printed.jsonl > $@

link-weights: $(SHOSHI) $(LINK_WORK)/twins/queries.jsonl link-tools ## Fit the linker's weights, and check them on sets left out
	$(LINK_PYTHON) benches/link/fit.py --check $(SHOSHI) $(LINK_PUBLIC) $(LINK_MADE)

link-accuracy: $(SHOSHI) $(LINK_WORK)/twins/queries.jsonl $(LINK_WORK)/ja-ocr/queries.jsonl ## Score linking and de-duplication
	@set -e; for set in $(LINK_PUBLIC) $(LINK_MADE) $(LINK_WORK)/ja-ocr; do \
	    $(SHOSHI) index $$set/catalog.jsonl.gz -o $(LINK_WORK)/set.idx 2> /dev/null; printf '%-16s' $${set##*/}; \
	    python3 $(SHARED)/tools/score_links.py --run '$(SHOSHI) link --index $(LINK_WORK)/set.idx' $$set/queries.jsonl; \
	done
	@printf '%-16s' cora
	@python3 $(SHARED)/tools/score_clusters.py --run '$(SHOSHI) dedupe' $(SHARED)/data/linking/cora/clusters.jsonl
	@python3 $(SHARED)/tools/score_duplicates.py --run '$(SHOSHI) dedupe {}' $(SHARED)/data/linking/exports/*.ris

link-speed: $(SHOSHI) ## Time linking beside SQLite FTS5
	@mkdir -p $(LINK_WORK)
	@python3 -X utf8 -c 'import json, sys; [print(json.loads(line)["text"]) for line in sys.stdin]' \
	    < $(SHARED)/data/linking/acl/queries.jsonl > $(LINK_WORK)/acl.txt
	@$(SHOSHI) index $(SHARED)/data/linking/acl/catalog.jsonl.gz -o $(LINK_WORK)/acl.idx
	@python3 $(SHARED)/tools/link_baseline.py index $(SHARED)/data/linking/acl/catalog.jsonl.gz $(LINK_WORK)/acl.db
	@$(LINK_TIMED) FTS5 5000 python3 $(SHARED)/tools/link_baseline.py link $(LINK_WORK)/acl.db < $(LINK_WORK)/acl.txt
	@$(LINK_TIMED) Shoshi 5000 $(SHOSHI) link --threads 1 --index $(LINK_WORK)/acl.idx < $(LINK_WORK)/acl.txt

LINK_EXPORT := $(SHARED)/data/linking/exports/diabetes.ris

dedupe-speed: $(SHOSHI) ## Time de-duplication beside BibDedupe
	@.ci/pip bib-dedupe
	@$(LINK_TIMED) BibDedupe 1845 $(LINK_PYTHON) $(SHARED)/tools/dedupe_baseline.py $(LINK_EXPORT)
	@$(LINK_TIMED) Shoshi 1845 $(SHOSHI) dedupe --threads 1 $(LINK_EXPORT)

LINK_LARGE := $(LINK_WORK)/large
LINK_TO_LARGE := $(SHOSHI) link --threads 1 --index $(LINK_LARGE)/index

link-scale: $(SHOSHI) link-tools ## Index and query LINK_RECORDS generated records; needs 1 kB of disk for each
	$(LINK_PYTHON) benches/link/scale.py $(SHARED)/data/records $(LINK_RECORDS) $(LINK_LARGE)
	@$(LINK_TIMED) index $(LINK_RECORDS) $(SHOSHI) index $(LINK_LARGE)/catalog.jsonl -o $(LINK_LARGE)/index
	@wc -c $(LINK_LARGE)/index
	@head -1 $(LINK_LARGE)/queries.jsonl | $(LINK_TIMED) 'one query' 1 $(LINK_TO_LARGE) --input jsonl
	@$(LINK_TIMED) queries 50000 $(LINK_TO_LARGE) --input jsonl $(LINK_LARGE)/queries.jsonl
	@python3 $(SHARED)/tools/score_links.py --run '$(LINK_TO_LARGE)' $(LINK_LARGE)/queries.jsonl
	rm -r $(LINK_LARGE)
