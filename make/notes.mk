# The tagger that finds citations in notes: its model and its measurements. Needs Debian's poppler-utils and jq.
NOTE_MODEL ?= models/notes.model
NOTE_OPTIONS ?= --notes 200000
NOTE_MARKED ?= models/labels/marked-notes.txt models/labels/written-notes.txt
NOTE_PROSE = build/notes
NOTE_CORPORA = $(patsubst %,en=$(TRAIN)/%.jsonl.gz,anystyle-core anystyle-gold crossref grobid) \
    de=$(TRAIN)/excite.jsonl.gz de=models/labels/excite.jsonl.gz it=$(TRAIN)/linkedbooks.jsonl.gz \
    en=$(TRAIN)/ja.jsonl.gz en=models/labels/ja.jsonl.gz \
    $(patsubst %,en=%,$(wildcard $(addprefix models/labels/,kinds.jsonl* notes.jsonl* ru.jsonl*)))

.PHONY: note-model score-notes

models: note-model

note-model: $(SHOSHI) ## Retrain models/notes.model
	mkdir -p $(NOTE_PROSE)
	for paper in $(DATA)/notes/pdf/10.[16]*; do pdftotext -q $$paper -; done > $(NOTE_PROSE)/en.txt
	gzip -dc $(DATA)/phrases/papers/elife.jsonl.gz | jq -r '.sections[0].text' | head -n 150 >> $(NOTE_PROSE)/en.txt
	for paper in $(DATA)/notes/pdf/10.2*; do pdftotext -q $$paper -; done > $(NOTE_PROSE)/de.txt
	gzip -dc $(DATA)/notes/excite.jsonl.gz | jq -r '.lines | join("\n") | gsub("<ref>[^<]*</ref>"; "(). ")' >> $(NOTE_PROSE)/de.txt
	$(SHOSHI) train-notes $(NOTE_CORPORA) --prose en=$(NOTE_PROSE)/en.txt --prose de=$(NOTE_PROSE)/de.txt \
	    $(addprefix --marked ,$(NOTE_MARKED)) $(NOTE_OPTIONS) --output $(NOTE_MODEL)

score-notes: $(SHOSHI) ## Score the records of papers that cite in notes
	python3 $(SHARED)/tools/score_records.py --run '$(SHOSHI) extract --format jsonl {}' \
	    $(DATA)/papers/notes $(DATA)/papers/janotes
