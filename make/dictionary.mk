# The dictionaries. Needs Debian's mecab-ipadic and jq.
WORDS = build/words
IPADIC = /usr/share/mecab/dic/ipadic
RECORDS = zcat $(sort $(wildcard $(DATA)/records/*.jsonl.gz))
RECORDS_JA = zcat $(DATA)/records-ja/records.jsonl.gz
RECORDS_MORE = zcat $(sort $(wildcard $(DATA)/records-more/*.jsonl.gz))
# The lines of standard input that occur at least $(1) times.
seen = LC_ALL=C sort | uniq -c | awk '$$1 >= $(1)' | sed 's/^ *[0-9]* //'
# The words in IPADIC's file $(1) that pass the test $(2). Column 4 is a cost: the lower, the more frequent.
ipadic = iconv -f EUC-JP -t UTF-8 $(IPADIC)/$(1).csv | awk -F, '$(2) { print $$1 }'
names = jq -r '(.author, .editor, .translator)[]?.$(1) // empty'
# The ordinary words of titles: those in lower case, and in German the nouns too.
TITLE_WORDS = jq -r '(if .language == "de" then "\\p{L}{3,}" else "\\b\\p{Ll}{2,}" end) as $$word | .title // "" | scan($$word)'

$(WORDS)/common.txt:
	mkdir -p $(WORDS)
	{ $(call ipadic,Noun.name,$$8 == "姓"); $(RECORDS_JA) | $(call names,family); } > $(WORDS)/family.txt
	{ $(call ipadic,Noun.name,$$8 == "名"); $(RECORDS_JA) | $(call names,given); } > $(WORDS)/given.txt
	$(call ipadic,Noun.place,$$4 < 7500) > $(WORDS)/place.txt
	$(RECORDS_MORE) | jq -r 'select(.type == "article-journal")."container-title" // empty' > $(WORDS)/journal.txt
	$(RECORDS_MORE) | jq -r 'select(.type == "book").publisher // empty' > $(WORDS)/publisher.txt
	{ $(RECORDS) | $(TITLE_WORDS) | $(call seen,3); $(RECORDS_MORE) | $(TITLE_WORDS) | $(call seen,2); } > $@

DEFAULT_LISTS = \
  family=$(DATA)/gazetteers/family-names.txt.gz family=$(WORDS)/family.txt \
  given=$(DATA)/gazetteers/given-names.txt.gz given=$(WORDS)/given.txt \
  place=$(DATA)/gazetteers/places.txt.gz place=$(WORDS)/place.txt \
  publisher=$(DATA)/gazetteers/publishers.txt publisher=$(DATA)/records-ja/publishers.txt \
  journal=$(DATA)/gazetteers/journals.txt.gz journal=$(DATA)/gazetteers/journal-abbreviations.txt.gz \
  journal=$(DATA)/records-ja/journals.txt journal=$(WORDS)/journal.txt publisher=$(WORDS)/publisher.txt \
  conference=$(DATA)/gazetteers/conferences.txt conference=$(DATA)/records-ja/conferences.txt \
  institution=$(DATA)/records-ja/institutions.txt month=$(DATA)/gazetteers/months.txt common=$(WORDS)/common.txt

# Firmware has room for the most frequent names only.
$(WORDS)/tiny-family.txt: $(WORDS)/common.txt
	{ $(RECORDS_JA) | $(call names,given) | $(call seen,1); $(RECORDS) | $(call names,given) | $(call seen,12); } \
	    | grep -v '[. ]' > $(WORDS)/tiny-given.txt
	$(RECORDS) | jq -r '."publisher-place" // empty' | $(call seen,3) > $(WORDS)/tiny-place.txt
	$(RECORDS) | jq -r '.publisher // empty' | $(call seen,6) > $(WORDS)/tiny-publisher.txt
	$(RECORDS) | jq -r 'select(.type == "article-journal")."container-title" // empty' | $(call seen,8) > $(WORDS)/tiny-journal.txt
	$(RECORDS) | $(TITLE_WORDS) | $(call seen,25) > $(WORDS)/tiny-common.txt
	{ $(RECORDS_JA) | $(call names,family) | $(call seen,1); $(RECORDS) | $(call names,family) | $(call seen,15); } > $@

TINY_LISTS = $(foreach list,family given place publisher journal common,$(list)=$(WORDS)/tiny-$(list).txt) \
  month=$(DATA)/gazetteers/months.txt
