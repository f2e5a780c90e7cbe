# Mends three habits of publishers' JATS that contradict our labels.

def places($name): [.segments | to_entries[] | select(.value[0] == $name).key];

# Editors are tagged as authors. Where a reference has a word for editors or `In`, the learner chooses the role.
def open_roles:
  if places("editor") == [] and any(.segments[]; .[0] == null and (.[1] | test("\\b(In|[Ee]d(itor)?s?|[Oo]rgs?)\\b")))
  then (places("title") | first // 0) as $title
    | (places("author") | map(select(. > $title)) | select(. != [])) // places("author")
  else [] end;

# The article's number in `Front. Genet. 5:114` is tagged as an issue.
def article_numbers:
  . as $reference
  | if places("pages") == []
    then places("issue") | map(select($reference.segments[. - 1][1] | test("^: ?$")))
    else [] end;

# A count of pages is tagged as a note, with or without its unit. The unit is put with the text after it.
def count_pages:
  reduce places("note")[] as $at (.;
    (.segments[$at + 1] // [null, ""]) as [$next, $after]
    | [.segments[$at][1] + $after | capture("^(?<count>[0-9]+)(?<rest> ?pp?\\b.*)")] as [$parts]
    | if $parts and $next == null then .segments[$at:$at + 2] = [["pages", $parts.count], [null, $parts.rest]] else . end);

.guessed = (.guessed // []) + open_roles | .segments[article_numbers[]][0] = "pages" | count_pages
