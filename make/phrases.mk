# The chunker's recipe, and the measurements of phrase books.

PHRASE_DATA = $(DATA)/phrases
# WordNet 3.0's database, as in Debian's wordnet-base.
WORDNET ?= /usr/share/wordnet

.PHONY: chunker measure-phrases

chunker: $(SHOSHI) ## Retrain models/chunker.model
	$(SHOSHI) phrases train-chunker --wordnet $(WORDNET) -o models/chunker.model \
	    $(patsubst %,$(PHRASE_DATA)/chunking/%.train.txt.gz,craft gum-academic gum-wikinews)

measure-phrases: $(SHOSHI) ## Measure the chunker, and both methods of mining phrases
	set -e; for corpus in craft.dev gum-academic.dev conll2000.test; do \
	    $(SHOSHI) phrases eval-chunker $(PHRASE_DATA)/chunking/$$corpus.txt.gz; \
	done
	set -e; for field in acl elife; do for method in standard paper; do \
	    book=$(BUILD)/$$field-$$method.book; \
	    $(SHOSHI) phrases mine $(PHRASE_DATA)/papers/$$field.jsonl.gz --method $$method -o $$book; \
	    for sample in benches/phrases/$$field-*.tsv; do \
	        $(SHOSHI) phrases search $$book | python3 benches/phrases/measure.py score $$sample; \
	    done; \
	done; done
