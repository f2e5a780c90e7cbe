# The default and tiny models; models/README.md describes the recipe.
# Needs Debian's jq, mecab-ipadic, citation-style-language-styles and citation-style-language-locales.
STAGE = build/models
TRAINER = $(STAGE)/shoshi

.PHONY: models default-model tiny-model rehearsal trainer
models: default-model tiny-model chunker list-model ## Rebuild everything in models/ from $(SHARED)

# A copy, since the command embeds the very files that it is about to replace.
trainer:
	$(CARGO) build $(CARGO_FLAGS) --features shoshi-cli/synthetic --bin shoshi
	install -D $(CARGO_OUT)/shoshi $(TRAINER)

# The exactly labelled corpora, and what each reference of theirs counts for.
EXACT = $(TRAIN)/ja.jsonl.gz=3 $(TRAIN)/crossref.jsonl.gz=4 $(TRAIN)/excite.jsonl.gz=4 \
  models/labels/ja.jsonl.gz=2 models/labels/excite.jsonl.gz=4 models/labels/relabelled.jsonl.gz=4 \
  $(addprefix models/labels/,zh.jsonl.gz=1.5 ko.jsonl.gz=2 ru.jsonl.gz=3 kinds.jsonl.gz=3 notes.jsonl.gz=3 \
    zh-invented.jsonl.gz=4 ko-invented.jsonl.gz=4 kinds-invented.jsonl.gz=4 notes-invented.jsonl.gz=4)
COARSE = $(addprefix $(TRAIN)/,anystyle-core.jsonl.gz=1.5 anystyle-gold.jsonl.gz=1.5 anystyle-good.jsonl.gz=0.7 \
  grobid.jsonl.gz=1 linkedbooks.jsonl.gz=0.1) $(MENDED)
MENDED = $(addprefix $(STAGE)/mended/,jats-misc.jsonl=0.5 jats-plos.jsonl=0.3 jats-pmc.jsonl=0.3 scielo.jsonl=0.7)
files = $(foreach corpus,$(1),$(firstword $(subst =, ,$(corpus))))
# Many synthetic references, each seen seldom, teach more than a few seen often.
MADE_UP_COUNTS = ja=120000 western=185000 zh=50000 ko=40000 ru=55000 works=70000 notes=75000 csl=15000 \
  swapped=120000 noise=130000 prose=18000
made_up = $(addprefix $(1)/,$(addsuffix .jsonl=0.2,ja western zh ko ru works notes) csl.jsonl=0.3 \
  swapped.jsonl=0.15 noise.jsonl=$(2) prose.jsonl=0.25)

# About a fifth of the exact references stay out of the first stage to calibrate confidence. Most go by whole sources,
# so that their styles are unseen. The files that state kinds of work have few sources, so theirs are named.
HELD_SOURCES = Ammonoid|Tnive|cosname|Forever|lreis|AKS-DHLAB|ByungjunKim|paranSaeu|chglib|biit|ishtaran|fiddenmar|petermr/dict|olh.13|gerhis
IS_HELD = if $$name | test("(zh|ko|ru|kinds|notes)") then (.source // "" | test("$(HELD_SOURCES)")) or (.text | explode | add % 9 == 4) \
  else (if .source // "" | contains("/") then .source else .text end) | explode | add % 5 == 4 end
# One in ten is there again as junk, with its words out of order, so that confidence learns the signs of that.
JUMBLED = .text | select(explode | add % 10 == 0) / " " | select(length > 9) | sort_by(explode | add * 31 % 101) \
  | {segments: [[null, join(" ")]]}
KEPT = $(addprefix $(STAGE)/kept/,$(subst $(TRAIN)/,,$(subst models/labels/,labels-,$(subst .gz,,$(EXACT)))))
FIRST_PASSES = 18
SECOND_PASSES = 10

$(STAGE)/default.dict: $(WORDS)/common.txt | trainer
	$(TRAINER) dictionary $(DEFAULT_LISTS) -o $@

$(STAGE)/mended/%.jsonl: $(TRAIN)/%.jsonl.gz models/labels/mend-jats.jq
	mkdir -p $(@D)
	zcat $< | jq -c -f models/labels/mend-jats.jq > $@

$(STAGE)/first.model: $(STAGE)/default.dict $(call files,$(MENDED))
	mkdir -p $(STAGE)/kept $(STAGE)/held
	for corpus in $(call files,$(EXACT)); do \
	    name=$$(echo $$corpus | sed 's|^models/labels/|labels-|; s|.*/||; s|\.gz$$||'); \
	    zcat $$corpus | jq -c --arg name $$name 'select($(IS_HELD) | not)' > $(STAGE)/kept/$$name; \
	    zcat $$corpus | jq -c --arg name $$name 'select($(IS_HELD))' > $(STAGE)/held/$$name; \
	done
	rm $(STAGE)/held/labels-relabelled.jsonl
	cat $(STAGE)/held/*.jsonl | jq -c '., ($(JUMBLED))' > $(STAGE)/held.jsonl
	$(call synthesize,$(STAGE)/first,1,$(MADE_UP_COUNTS),$(call files,$(KEPT)))
	$(TRAINER) train --dictionary $< --passes $(FIRST_PASSES) --calibrate $(STAGE)/held.jsonl -o $@ \
	    $(KEPT) $(COARSE) $(call made_up,$(STAGE)/first,0.2)

$(STAGE)/second/prose.jsonl: | trainer
	$(call synthesize,$(@D),2,$(MADE_UP_COUNTS))

CORPORA = $(EXACT) $(COARSE) $(call made_up,$(STAGE)/second,0.35)

default-model: $(STAGE)/first.model $(STAGE)/second/prose.jsonl ## Retrain models/default.model and default.dict
	$(TRAINER) train --from $< --dictionary $(STAGE)/default.dict --dictionary-apart --passes $(SECOND_PASSES) \
	    -o models/default.model $(CORPORA)
	cp $(STAGE)/default.dict models/default.dict

tiny-model: $(WORDS)/tiny-family.txt $(STAGE)/second/prose.jsonl $(call files,$(MENDED)) ## Retrain models/tiny.model
	$(TRAINER) dictionary $(TINY_LISTS) -o $(STAGE)/tiny.dict
	$(TRAINER) train --tiny --dictionary $(STAGE)/tiny.dict --passes 4 -o models/tiny.model $(CORPORA)

# The references that adaptation rehearses. They need not change with the model.
rehearsal: trainer ## Remake models/rehearsal.txt.gz
	$(call synthesize,$(STAGE)/rehearsal,3,ja=700 western=1100 zh=200 ko=150 ru=200 works=350 notes=300 csl=150 swapped=800 noise=450 prose=150)
	cat $(addprefix $(STAGE)/rehearsal/,$(addsuffix .jsonl,ja western zh ko ru works notes csl swapped noise prose)) \
	    | jq -r '.text | gsub("[\r\n]"; " ")' | gzip -9n > models/rehearsal.txt.gz
