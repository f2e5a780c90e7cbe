"""Prints the fields of a reference, then its BibTeX."""

import shoshi

text = "𠮷田太郎, 髙橋花子: 𩸽の資源量の推定, 日本水産学会誌, Vol.77, No.3, pp.120-131 (2011)."

for span in shoshi.Parser().parse(text).spans:
    print(span.label, span.text)

print(shoshi.Bibliography([text]).export("bibtex"))
