# Synthetic training references; docs/synthetic.md describes them.
# Needs Debian's mecab-ipadic, citation-style-language-styles and citation-style-language-locales.
SYNTHETIC ?= build/synthetic
SYNTHETIC_SEED ?= 1
SYNTHETIC_COUNTS ?= ja=40000 western=55000 zh=20000 ko=15000 ru=15000 works=20000 notes=18000 csl=15000 swapped=30000 noise=45000 prose=5000
SYNTHETIC_EXACT = $(patsubst %,$(TRAIN)/%.jsonl.gz,ja crossref excite) $(sort $(wildcard models/labels/*.jsonl.gz))
SYNTHETIC_COARSE = $(patsubst %,$(TRAIN)/%.jsonl.gz,grobid anystyle-core anystyle-gold anystyle-good scielo linkedbooks)

# Fills the folder $(1), from the seed $(2), with the counts $(3). $(4) may name other exactly labelled corpora.
synthesize = $(TRAINER) synthesize $(3) --seed $(2) --output $(1) \
  --records $(sort $(wildcard $(DATA)/records*/*.jsonl.gz)) \
  --exact $(or $(4),$(SYNTHETIC_EXACT)) --coarse $(SYNTHETIC_COARSE) \
  --lists $(sort $(wildcard $(DATA)/records-ja/*.txt)) \
    $(sort $(filter-out %months.txt %months-numbered.txt,$(wildcard $(DATA)/gazetteers/*.txt*))) \
  --papers $(DATA)/phrases/papers/elife.jsonl.gz --scans models/synthetic.scans.jsonl.gz \
  --ipadic $(IPADIC) --csl /usr/share/citation-style-language --styles $(sort $(wildcard crates/train/src/synthetic/styles/*.txt))

.PHONY: synthetic
synthetic: trainer ## Write synthetic references to build/synthetic
	$(call synthesize,$(SYNTHETIC),$(SYNTHETIC_SEED),$(SYNTHETIC_COUNTS))
