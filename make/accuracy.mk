# The figures of docs/measurements.md for spans and training. Needs jq and GNU time.
DEV_SETS = $(foreach set,crossref umass excite ja ocr-en ocr-ja,$(SHARED)/data/references/dev/$(set).jsonl)
MEASURED = build/accuracy
score = python3 $(SHARED)/tools/score.py --run '$(SHOSHI) parse --format jsonl $(1)'

.PHONY: accuracy measure-adapting measure-training
accuracy: $(SHOSHI) ## Score the default and tiny models on the dev sets
	mkdir -p $(MEASURED)
	cat $(DEV_SETS) > $(MEASURED)/pooled.jsonl
	$(score) $(DEV_SETS) $(MEASURED)/pooled.jsonl
	$(call score,--model models/tiny.model) $(DEV_SETS)

# Two invented house styles that no template has, filled with real journal articles.
people = (.author | map([["author", $(1)], [null, "$(2)"]]) | add | .[:-1])
ARTICLES = select(.type == "article-journal" and .author and .title and ."container-title" and .volume and .page and .issued."date-parts") \
  | (.issued."date-parts"[0][0] | tostring) as $$year
HOUSE_western = [["journal", ."container-title"], [null, " "], ["volume", .volume], [null, "/"], ["year", $$year], [null, " "], ["title", .title], [null, " - "]] \
  + $(call people,(.literal // "\(.family) \(.given // "")" | rtrimstr(" ")), ) + [[null, " ("], ["pages", .page], [null, ")"]]
HOUSE_japanese = [["year", $$year], [null, " "], ["title", .title], [null, "／"], ["journal", ."container-title"], [null, "／"]] \
  + $(call people,(.literal // "\(.family)\(.given // "")"), ) + [[null, " "], ["pages", .page], [null, "／"], ["volume", .volume]]
SOURCE_western = records/jats.jsonl.gz
SOURCE_japanese = records-ja/records.jsonl.gz

measure-adapting: adapt-western adapt-japanese ## Adapt the default model to a house style with 100 references
adapt-%: $(SHOSHI)
	mkdir -p $(MEASURED)
	zcat $(SHARED)/data/$(SOURCE_$*) | jq -c '$(ARTICLES) | $(HOUSE_$*) | {text: map(.[1]) | add, segments: .}' \
	    | shuf -n 1100 --random-source=$(SHARED)/data/$(SOURCE_$*) > $(MEASURED)/$*.all
	head -n 100 $(MEASURED)/$*.all > $(MEASURED)/$*-100.jsonl
	tail -n +101 $(MEASURED)/$*.all > $(MEASURED)/$*.jsonl
	$(score) $(MEASURED)/$*.jsonl
	env time -f '%e s, %U s of CPU' $(SHOSHI) train --from default $(MEASURED)/$*-100.jsonl -o $(MEASURED)/$*.model
	$(call score,--model $(MEASURED)/$*.model) $(MEASURED)/$*.jsonl $(DEV_SETS)

measure-training: $(SHOSHI) ## Train on train/ alone, beside CRFsuite
	mkdir -p $(MEASURED)
	env time -f '%e s, %U s of CPU' $(SHOSHI) train --learner quick $(TRAIN)/*.jsonl.gz -o $(MEASURED)/quick.model
	$(call score,--model $(MEASURED)/quick.model) $(DEV_SETS)
	env time -f '%e s, %U s of CPU' python3 $(SHARED)/tools/baseline.py train $(MEASURED)/crfsuite.model $(TRAIN)/*.jsonl.gz
