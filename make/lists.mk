# The list finder: its model and its measurements.

# Each name gives an equal share of the lists. Social science and Japanese have the fewest references, but many readers.
LIST_CORPORA := excite excite excite excite ja ja ja anystyle-good anystyle-good anystyle-gold anystyle-core \
    grobid grobid crossref jats-pmc jats-plos scielo linkedbooks
LIST_LABELS := zh zh-invented ko ru kinds
LIST_MODEL ?= models/lists.model
LIST_OPTIONS ?= --papers 25000
SCORE_LISTS = python3 $(SHARED)/tools/score_lists.py

.PHONY: list-model score-lists score-papers bench-documents

list-model: $(SHOSHI) ## Retrain models/lists.model
	$(SHOSHI) train-lists $(LIST_CORPORA:%=$(SHARED)/data/references/train/%.jsonl.gz) $(LIST_LABELS:%=models/labels/%.jsonl.gz) \
	    --prose $(SHARED)/data/phrases/papers/elife.jsonl.gz \
	    --tagged $(SHARED)/data/lists/grobid.jsonl.gz --tagged $(SHARED)/data/lists/anystyle.jsonl.gz \
	    $(LIST_OPTIONS) --output $(LIST_MODEL)

score-lists: $(SHOSHI) ## Score the list finder on papers and OCR pages
	$(SCORE_LISTS) --run '$(SHOSHI) extract {}' $(SHARED)/data/documents
	$(SCORE_LISTS) --run 'pdftotext -layout {} - | $(SHOSHI) extract' $(SHARED)/data/documents
	set -e; for suffix in .txt .hocr .alto.xml .tsv; do \
	    $(SCORE_LISTS) --agree 80 --suffix $$suffix --run '$(SHOSHI) extract {}' $(SHARED)/data/ocr-pages; \
	done

score-papers: $(SHOSHI) ## Score the records that come from PDFs with lists
	python3 $(SHARED)/tools/score_records.py --run '$(SHOSHI) extract --format jsonl {} 2>/dev/null' \
	    $(SHARED)/data/papers/science $(SHARED)/data/papers/japapers

bench-documents: $(SHOSHI) ## Time PDFs beside pdftotext and OCR pages, and measure a long PDF's memory
	@.ci/apt time poppler-utils
	@benches/documents.sh $(SHOSHI) $(SHARED)/data
