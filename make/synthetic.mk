# Synthetic training references; docs/synthetic.md describes them.
# Needs Debian's mecab-ipadic, citation-style-language-styles and citation-style-language-locales.
SHARED ?= ../shared
SYNTHETIC ?= target/synthetic
SYNTHETIC_SEED ?= 1
SYNTHETIC_COUNTS ?= ja=40000 western=55000 csl=15000 swapped=30000 noise=45000 prose=5000
SYNTHETIC_EXACT ?= $(foreach name,ja crossref excite,$(SHARED)/data/references/train/$(name).jsonl.gz) \
  $(sort $(wildcard models/labels/*.jsonl.gz))
SYNTHETIC_COARSE ?= $(foreach name,grobid anystyle-core anystyle-gold anystyle-good scielo linkedbooks,$(SHARED)/data/references/train/$(name).jsonl.gz)
SYNTHESIZE ?= cargo run --release --features synthetic -- synthesize

.PHONY: synthetic
synthetic:
	$(SYNTHESIZE) $(SYNTHETIC_COUNTS) --seed $(SYNTHETIC_SEED) --output $(SYNTHETIC) \
	  --records $(sort $(wildcard $(SHARED)/data/records*/*.jsonl.gz)) \
	  --exact $(SYNTHETIC_EXACT) --coarse $(SYNTHETIC_COARSE) \
	  --lists $(sort $(wildcard $(SHARED)/data/records-ja/*.txt)) \
	    $(sort $(filter-out %months.txt %months-numbered.txt,$(wildcard $(SHARED)/data/gazetteers/*.txt*))) \
	  --papers $(SHARED)/data/phrases/papers/elife.jsonl.gz --scans models/synthetic.scans.jsonl.gz \
	  --ipadic /usr/share/mecab/dic/ipadic --csl /usr/share/citation-style-language
