# The figures of docs/methods.md. Needs what make/dictionary.mk and $(SHARED)/tools/ocr.py need.
PUBLISHED = build/published
# A variant is a method, and after a + the parts that it does without.
PUBLISHED_VARIANTS = \
  two-stage-crf two-stage-crf+dictionaries two-stage-crf+additions two-stage-crf+additions,dictionaries \
  svm-hmm svm-hmm+hmm svm-hmm+segments svm-hmm+treatments svm-hmm+dictionaries \
  svm-hmm+additions svm-hmm+additions,hmm svm-hmm+additions,segments svm-hmm+additions,treatments
PUBLISHED_OCR_VARIANTS = svm-hmm svm-hmm+near-words svm-hmm+additions svm-hmm+additions,near-words
PUBLISHED_DEV_VARIANTS = two-stage-crf svm-hmm svm-hmm+hmm
PUBLISHED_RESULTS = $(PUBLISHED_VARIANTS:%=$(PUBLISHED)/folds/%) $(PUBLISHED_OCR_VARIANTS:%=$(PUBLISHED)/ocr/%) \
  $(PUBLISHED_DEV_VARIANTS:%=$(PUBLISHED)/dev/%)
variant = --method $(subst +, --without ,$(1))
figures = jq -r '[$$ARGS.positional[0], (.corpus | sub(".*/"; "")), (.whole, .field_recall, .tokenisation, .ece | . * 1000 | round / 1000), .faults[]] | @tsv' --args $(1)

.PHONY: measure-published
measure-published: $(PUBLISHED_RESULTS) ## Measure the two published methods
	@printf 'variant\tcorpus\twhole\trecall\ttokenisation\tECE\tover\tunder\tboth\tlabel\n' | cat - $^

# The Japanese lists draw on train/ja. Lists from the records alone take their place, so no entry comes from any fold.
$(PUBLISHED)/unseen.dict: $(WORDS)/common.txt | $(SHOSHI)
	mkdir -p $(@D)
	$(RECORDS_JA) | jq -r 'select(.type == "article-journal")["container-title"] // empty' > $(@D)/journal.txt
	$(RECORDS_JA) | jq -r 'select(.type == "paper-conference")["container-title"] // empty' > $(@D)/conference.txt
	$(RECORDS_JA) | jq -r '.publisher // empty' > $(@D)/publisher.txt
	$(SHOSHI) dictionary -o $@ $(foreach list,$(DEFAULT_LISTS),$(if $(findstring /records-ja/,$(list)),,$(list))) \
	  $(foreach list,journal conference publisher,$(list)=$(@D)/$(list).txt)

$(PUBLISHED)/folds/%: $(PUBLISHED)/unseen.dict $(SHOSHI)
	mkdir -p $(@D)
	for corpus in jats-plos ja; do \
	  $(SHOSHI) eval --folds 5 $(call variant,$*) --dictionary $< -f jsonl $(TRAIN)/$$corpus.jsonl.gz || exit; \
	done > $@.jsonl
	$(call figures,$*) < $@.jsonl > $@

# Every tenth reference is printed and read back by Tesseract. The model learns from the clean text of four other folds.
.PRECIOUS: $(PUBLISHED)/%.scanned.jsonl $(PUBLISHED)/%.rest.jsonl
$(PUBLISHED)/%.scanned.jsonl:
	mkdir -p $(@D)
	zcat $(TRAIN)/$*.jsonl.gz | awk 'NR % 10 == 0' \
	  | python3 $(SHARED)/tools/ocr.py --seed 1 --lang $(if $(filter ja,$*),jpn+eng,eng) > $@

$(PUBLISHED)/%.rest.jsonl:
	mkdir -p $(@D)
	zcat $(TRAIN)/$*.jsonl.gz | awk 'NR % 5 != 0' > $@

$(PUBLISHED)/ocr/%: $(PUBLISHED)/unseen.dict $(foreach part,rest scanned,$(PUBLISHED)/jats-plos.$(part).jsonl $(PUBLISHED)/ja.$(part).jsonl) $(SHOSHI)
	mkdir -p $(@D)
	for corpus in jats-plos ja; do \
	  $(SHOSHI) train $(call variant,$*) --dictionary $< $(PUBLISHED)/$$corpus.rest.jsonl -o $@.model \
	  && $(SHOSHI) eval --model $@.model -f jsonl $(PUBLISHED)/$$corpus.scanned.jsonl || exit; \
	done > $@.jsonl
	$(call figures,$*) < $@.jsonl > $@

$(PUBLISHED)/dev/%: $(SHOSHI)
	mkdir -p $(@D)
	$(SHOSHI) train $(call variant,$*) $(sort $(wildcard $(TRAIN)/*.jsonl.gz)) -o $@.model
	$(SHOSHI) eval --model $@.model -f jsonl $(sort $(wildcard $(DEV)/*.jsonl)) > $@.jsonl
	$(call figures,$*) < $@.jsonl > $@
